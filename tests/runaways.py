"""Loops whose data grows for ever. `# loop` marks the line that a report should name.

`python -m tests.runaways WAY [NAME ...]` runs them under a cap on memory,
and prints the name, the bytes still held afterwards and the report of each.
"""

import gc
import json
import sys
from collections import deque

import sudoku_lab as lab


def grows(items):
    found = [[]]
    for item in items:
        for subset in found:  # loop
            found.append(subset + [item])
    return found


def overshoots(numbers, target):
    found, stack = [], [(0, [])]
    while stack:  # loop
        start, path = stack.pop()
        if sum(path) == target:
            found.append(path)
            continue
        for i in range(start, len(numbers)):
            stack.append((i, path + [numbers[i]]))
    return found


def doubles_a_list(_):
    items = [0]
    while items:  # loop
        items.extend(items)


def doubles_a_text_late(_):
    text = "a"
    for _ in range(30_000):
        pass
    while text:  # loop
        text += text


def multiplies_by_ten(_):
    items = [0]
    while items:
        items = items * 10  # loop: one more turn would be too many


def squares(_):
    number = 3
    while number:  # loop
        number *= number


def doubles_a_number(_):
    number = 1
    while number:  # loop
        number = number * 2


def joins_the_last_two(_):
    words = ["a", "b"]
    while words:  # loop
        words.append(words[-1] + words[-2])


class Holder:
    text = ""


def doubles_an_attribute(_):
    holder = Holder()
    holder.text = "a"
    while holder:  # loop
        holder.text = holder.text.replace("a", "aa")


def adds_a_letter(_):
    text = "a"
    while text:  # loop
        text += "a"


def fills_a_queue(_):
    queue = deque([[0] * 50])
    while queue:  # loop
        state = queue.popleft()
        queue += [state[:], state[:]]


def shifts_a_queue(_):
    queue = [1]
    while queue:  # loop
        place = queue.pop(0)
        queue += [place + 1, place + 2]


def searches_a_list(_):
    seen = [0]
    while -1 not in seen:  # loop
        seen.append(len(seen))


def hoards_in_a_closure(_):
    found = []

    def search(depth):
        while depth:  # loop
            found.append([0] * 100_000)
        search(depth + 1)

    search(0)


def nests_a_pair(_):
    pair = (1,)
    while pair:
        pair = pair, pair


def prints(_):
    while _:  # loop
        print("-" * 5_000)


def recurses_doubling(items):
    return recurses_doubling(items + items)  # loop


def recurses_adding(items):
    return recurses_adding(items + [0] * 20_000)  # loop


def yields_lists(_):
    while _:  # loop
        yield [0] * 10_000


def yields_numbers(_):
    while _:  # loop
        yield 1


def drains_for_itself(items):
    return list(yields_lists(items))


sourceless = {}
exec("def f(_):\n text = 'a'\n while text:\n  text += text", sourceless)

GROWING = [
    doubles_a_list, doubles_a_text_late, multiplies_by_ten, squares, doubles_a_number,
    joins_the_last_two, doubles_an_attribute, adds_a_letter, fills_a_queue, shifts_a_queue,
    searches_a_list, hoards_in_a_closure, recurses_doubling, recurses_adding, yields_lists, grows,
]  # fmt: skip
OTHERS = [nests_a_pair, prints, yields_numbers, drains_for_itself, sourceless["f"]]


def told(way, function):
    if way == "watch":
        return lab.watch(function, *([[2, 3], 7] if function is overshoots else [[1]]))
    if way == "mark":
        return lab.mark("combination_sum" if function is overshoots else "subsets", function)
    if way == "check":
        return lab.check(function)
    return lab.record(lab.PUZZLES["classic"], function)


def held():
    """The bytes in every large list that is alive or is waiting to be collected."""
    lists = [each for each in gc.get_objects() if type(each) is list and len(each) > 5_000]
    return sum(map(sys.getsizeof, lists))


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000,) * 2)
    way, *names = sys.argv[1:]
    for function in [*GROWING, *OTHERS, overshoots]:
        if function.__name__ in names or not names:
            report = told(way, function)
            print(json.dumps([function.__name__, held(), repr(report)]), file=sys.stderr)
