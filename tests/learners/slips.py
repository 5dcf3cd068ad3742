"""Model-written answers, each with one slip at which a guess would blame an innocent line."""


def grows(items):
    found = [[]]
    for item in items:
        for subset in found:
            found.append(subset + [item])
    return found


def overshoots(numbers, target):
    found, stack = [], [(0, [])]
    while stack:
        start, path = stack.pop()
        if sum(path) == target:
            found.append(path)
            continue
        for i in range(start, len(numbers)):
            stack.append((i, path + [numbers[i]]))
    return found


def one_short(n, k):
    found = []

    def search(start, chosen):
        if len(chosen) == k:
            found.append(chosen.copy())
            return
        for number in range(start, n):
            if len(chosen) + n - number + 1 < k:
                return
            search(number + 1, chosen + [number])

    search(1, [])
    return found


def extends(items):
    found, path = [], []

    def search(start):
        found.extend(path)
        for i in range(start, len(items)):
            path.append(items[i])
            search(i + 1)
            path.pop()

    search(0)
    return found


def unsorted(items):
    found = []

    def search(start, path):
        found.append(path)
        for i in range(start, len(items)):
            if i == start or items[i] != items[i - 1]:
                search(i + 1, path + [items[i]])

    search(0, [])
    return found


def no_nonlocal(n):
    count = 0

    def search(columns):
        if len(columns) == n:
            count += 1
            return
        for col in range(n):
            if all(c != col and abs(c - col) != len(columns) - r for r, c in enumerate(columns)):
                search(columns + [col])

    search([])
    return count


def fits(board, row, col, digit):
    if digit in board[row] or digit in [board[i][col] for i in range(9)]:
        return False
    top, left = row - row % 3, col - col % 3
    return all(board[top + i][left + j] != digit for i in range(3) for j in range(3))


def skips_badly(board, row=0, col=0):
    if row == 9:
        return True
    if col == 9:
        return skips_badly(board, row + 1, 0)
    if board[row][col] != 0:
        skips_badly(board, row, col + 1)
    for digit in range(1, 10):
        if fits(board, row, col, digit):
            board[row][col] = digit
            if skips_badly(board, row, col + 1):
                return True
            board[row][col] = 0
    return False
