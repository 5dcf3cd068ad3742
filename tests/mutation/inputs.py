"""Random inputs that each exercise allows. Nothing here comes from the marker's own cases."""

from itertools import combinations, product

import sudoku_lab as lab
from sudoku_lab.rules import BOX_SHAPES, candidates, empty_cells


def full_grid(chance, size=9):
    height, width = BOX_SHAPES[size]

    def lines(group):
        groups = chance.sample(range(size // group), size // group)
        return [g * group + n for g in groups for n in chance.sample(range(group), group)]

    rows, cols, digits = lines(height), lines(width), chance.sample(range(1, size + 1), size)
    return [[digits[(r % height * width + r // height + c) % size] for c in cols] for r in rows]


def puzzle(chance, holes, size=9):
    """One in two has a digit that is legal, but need not be the one that was there."""
    grid = full_grid(chance, size)
    for row, col in chance.sample(list(product(range(size), repeat=2)), holes):
        grid[row][col] = 0
    if holes > 1 and chance.random() < 0.5:
        row, col = max(empty_cells(grid), key=lambda cell: len(candidates(grid, cell)))
        grid[row][col] = chance.choice(candidates(grid, (row, col)))
    return grid


def any_grid(chance):
    return [puzzle(chance, chance.choice([0, 1, 2, 81, *range(5, 81, 10)]))]


def open_grid(chance):
    return [puzzle(chance, chance.choice([0, 1, 2, 3, 5, 10, 20, 30, 36, 42]))]


def mistyped_grid(chance):
    [grid] = open_grid(chance)
    grid[chance.randrange(9)][chance.randrange(9)] = chance.randint(0, 9)
    return [grid]


def grid_of_strings(chance):
    [grid] = open_grid(chance)
    return [[[str(digit or ".") for digit in row] for row in grid]]


def spot(chance):
    grid = puzzle(chance, chance.randint(2, 81))
    return [grid, *chance.choice(empty_cells(grid))]


def move(chance):
    return [*spot(chance), chance.randint(1, 9)]


def marked_cell(chance):
    grid = puzzle(chance, chance.randint(2, 16), 4)
    marks = {cell: set(candidates(grid, cell)) for cell in empty_cells(grid)}
    return [marks, chance.choice(list(marks))] if all(marks.values()) else marked_cell(chance)


def marked_move(chance):
    marks, cell = marked_cell(chance)
    return [marks, cell, chance.choice(sorted(marks[cell]))]


def any_board(chance):
    size = chance.choice([4, 6, 9])
    return [lab.parse(puzzle(chance, chance.randint(0, size * size * 2 // 3), size))]


def unsolvable_board(chance):
    while True:
        [board] = any_board(chance)
        if not lab.solve(board):
            return [board]


def matrix(chance):
    names = "PQRSTUVWX"[: chance.randint(1, 9)]
    return [{name: sorted(chance.sample([1, 2, 3, 4], chance.randint(1, 3))) for name in names}]


def chosen_rows(chance):
    [rows] = matrix(chance)
    return [rows, chance.sample(list(rows), chance.randint(0, min(len(rows), 3)))]


def names_and_positions(chance):
    count = chance.randint(1, 7)
    return [list("PQRSTUV"[:count]), chance.sample(range(count), chance.randint(0, count))]


def numbers(chance, most, highest):
    return [chance.randint(1, highest) for _ in range(chance.randint(1, most))]


def different_numbers(chance, most, highest):
    return chance.sample(range(1, highest + 1), chance.randint(1, most))


def costs_and_cutoff(chance):
    costs = numbers(chance, 9, 30)
    return [costs, chance.randint(min(costs), 32)]


def n_and_k(chance):
    n = chance.randint(1, 8)
    return [n, chance.randint(1, n)]


def letters(chance, count):
    return chance.choices("xyz"[: chance.randint(1, 3)], k=count)


def grid_and_word(chance):
    height, width = chance.randint(1, 4), chance.randint(1, 4)
    grid = [chance.choices("xyz", k=width) for _ in range(height)]
    return [grid, "".join(letters(chance, chance.randint(1, 7)))]


def numbers_and_groups(chance):
    entries = numbers(chance, 9, chance.choice([3, 6, 12]))
    return [entries, chance.randint(1, min(len(entries), 4))]


def answer_and_puzzle(chance):
    """The answer may be right, or have one entry changed, or belong to another puzzle."""
    answer = full_grid(chance, 4)
    share = chance.random()
    clues = [[digit if chance.random() < share else 0 for digit in row] for row in answer]
    for grid in answer, clues:
        if chance.random() < 0.4:
            grid[chance.randrange(4)][chance.randrange(4)] = chance.randint(0, 4)
    return [answer, clues]


def small_grid(chance):
    return [puzzle(chance, chance.randint(0, 12), 4)]


def solvable_grid(chance):
    size = chance.choice([4, 4, 6, 6, 9])
    share = chance.uniform(0.2, 1)
    rows = full_grid(chance, size)
    return [[[digit if chance.random() < share else 0 for digit in row] for row in rows]]


def guessed_grid(chance):
    """Legal digits in random cells, which often leave a dead end."""
    size = chance.choice([4, 4, 4, 6])
    grid = [[0] * size for _ in range(size)]
    for row, col in chance.sample(empty_cells(grid), chance.randint(0, size * size // 2)):
        grid[row][col] = chance.choice(candidates(grid, (row, col)) or [0])
    return [grid]


def some_letters(chance, most):
    return "".join(chance.sample("pqrstuv", chance.randint(1, most)))


def maze(chance):
    height, width = chance.randint(1, 3), chance.randint(1, 4)
    rows = ["".join(chance.choices("...#", k=width)) for _ in range(height)]
    return [["." + rows[0][1:], *rows[1:]]]


def cost_table(chance):
    size, highest = chance.randint(1, 4), chance.choice([3, 20])
    return [[[chance.randint(1, highest) for _ in range(size)] for _ in range(size)]]


def coins_with_a_one(chance):
    coins = sorted({1, *numbers(chance, 3, 9)})
    return [chance.sample(coins, len(coins)), chance.randint(0, 14)]


def graph(chance):
    names, share = some_letters(chance, 6), chance.random()
    joined = [{a, b} for a, b in combinations(names, 2) if chance.random() < share]
    return {a: [b for b in names if {a, b} in joined] for a in names}


def towers(chance):
    positions = {name: chance.randint(0, 15) for name in some_letters(chance, 6)}
    return [positions, chance.randint(1, 4)]


def assignment(chance):
    """Some variables may have a value already, and so have no domain."""
    neighbours = graph(chance)
    waiting = chance.sample(list(neighbours), chance.randint(1, len(neighbours)))
    domains = {name: different_numbers(chance, 3, 4) for name in waiting}
    variable = chance.choice(waiting)
    return [neighbours, domains, variable, chance.choice(domains[variable])]


def solvable_domains(chance):
    """Each domain holds its value in one colouring, so that none can become empty."""
    neighbours, chosen = graph(chance), {}
    for name in neighbours:
        chosen[name] = min(set(range(1, 7)) - {chosen.get(other) for other in neighbours[name]})
    return [neighbours, {name: sorted({chosen[name], chance.randint(1, 3)}) for name in chosen}]


def conflict_sets(chance):
    received = [set(some_letters(chance, 6)) for _ in range(chance.randint(0, 3))]
    return ["p", set(some_letters(chance, 3)) - {"p"}, received]


def students(chance):
    return {number: list(some_letters(chance, 3)) for number in range(chance.randint(1, 6))}


def jobs_and_offers(chance):
    count = chance.randint(1, 5)
    names = some_letters(chance, 7)
    offers = {name: set(different_numbers(chance, min(count, 3), count)) for name in names}
    return [set(range(1, count + 1)), offers]


def names_and_position(chance):
    names = list(some_letters(chance, 7))
    return [names, chance.randrange(len(names))]


def one_way_map(chance):
    size = chance.randint(2, 7)
    rank = chance.sample(range(size), size)
    pairs = [(a, b) for a, b in product(range(size), repeat=2) if rank[a] < rank[b]]
    roads = chance.sample(pairs, chance.randint(0, len(pairs)))
    return [[[b for a, b in roads if a == town] for town in range(size)]]


def gold_mine(chance):
    height, width = chance.randint(1, 3), chance.randint(1, 4)
    return [[[max(0, chance.randint(-4, 9)) for _ in range(width)] for _ in range(height)]]


def board_with_holes(chance):
    size = chance.randint(1, 6)
    return [["".join(chance.choices(".......#", k=size)) for _ in range(size)]]


def board_as_masks(chance):
    """At most one solution, so that the order of the guesses cannot change the answer."""
    while True:
        [grid] = open_grid(chance)
        board = lab.parse("".join(str(digit) for row in grid for digit in row))
        if len(lab.solutions(board, limit=2)) < 2:
            break
    rows, cols, boxes = [0] * 9, [0] * 9, [0] * 9
    for row, col in product(range(9), repeat=2):
        bit = 1 << grid[row][col] >> 1
        rows[row] |= bit
        cols[col] |= bit
        boxes[row // 3 * 3 + col // 3] |= bit
    return [empty_cells(grid), rows, cols, boxes]


INPUTS = {
    "box_index": lambda chance: [chance.randrange(9), chance.randrange(9)],
    "rows_are_clean": mistyped_grid,
    "is_valid": move,
    "find_empty": any_grid,
    "box_sets": any_grid,
    "candidate_set": spot,
    "count_candidates": spot,
    "most_constrained": any_grid,
    "restore": marked_move,
    "is_proper": any_board,
    "suspects": unsolvable_board,
    "marks_after": marked_move,
    "is_exact_cover": chosen_rows,
    "digits_in": lambda chance: [chance.randrange(512)],
    "exactly_once": lambda chance: [numbers(chance, 9, 511)],
    "share_within": lambda chance: [numbers(chance, 9, 30), chance.randint(1, 32)],
    "probe_estimate": lambda chance: [numbers(chance, 9, 5) + chance.choice([[], [0]])],
    "restart_cost": costs_and_cutoff,
    "subset_sum": lambda chance: [numbers(chance, 7, 9), chance.randint(0, 20)],
    "digit_sum": lambda chance: [chance.randrange(10 ** chance.randint(1, 7))],
    "street_walks": lambda chance: [chance.randint(0, 6), chance.randint(0, 6)],
    "coin_tosses": lambda chance: [chance.randint(1, 7)],
    "no_doubles": lambda chance: [some_letters(chance, 3), chance.randint(1, 5)],
    "forced_cells": lambda chance: marked_cell(chance)[:1],
    "is_solution": answer_and_puzzle,
    "all_solutions": small_grid,
    "count_up_to": lambda chance: [*small_grid(chance), chance.randint(1, 6)],
    "baskets": lambda chance: [different_numbers(chance, 6, 12), chance.randint(1, 20)],
    "bowls": lambda chance: [list(some_letters(chance, 4)), chance.randint(1, 4)],
    "gift_plans": lambda chance: [chance.randint(1, 6)],
    "keypad": lambda chance: [[some_letters(chance, 3) for _ in range(chance.randint(1, 4))]],
    "longest_walk": maze,
    "readings": lambda chance: ["".join(chance.choices("01122356789", k=chance.randint(1, 6)))],
    "cheapest_jobs": cost_table,
    "fewest_coins": coins_with_a_one,
    "can_pay": lambda chance: [different_numbers(chance, 3, 12), chance.randint(0, 30)],
    "propagate": solvable_grid,
    "is_dead_end": guessed_grid,
    "tower_channels": towers,
    "domains_after": assignment,
    "count_colourings": lambda chance: [graph(chance), list(some_letters(chance, 3))],
    "arc_consistent": solvable_domains,
    "set_to_return": conflict_sets,
    "exam_neighbours": lambda chance: [students(chance)],
    "timetable": lambda chance: [students(chance), chance.randint(1, 4)],
    "count_covers": jobs_and_offers,
    "domino_offers": lambda chance: [chance.randint(1, 7), chance.randint(1, 7)],
    "with_new_link": names_and_position,
    "undo_readings": names_and_positions,
    "linked_covers": jobs_and_offers,
    "unit_masks": any_grid,
    "queens_with_holes": board_with_holes,
    "solve_with_masks": board_as_masks,
    "solver": open_grid,
    "solver with hooks": open_grid,
    "forward checking solver": open_grid,
    "mrv solver": open_grid,
    "validating solver": mistyped_grid,
    "interview solver": grid_of_strings,
    "case_variants": lambda chance: ["".join(chance.choices("abXY09", k=chance.randint(1, 5)))],
    "all_routes": one_way_map,
    "tile_sequences": lambda chance: ["".join(chance.choices("ABCD", k=chance.randint(1, 5)))],
    "most_pieces": lambda chance: ["".join(chance.choices("xxyz", k=chance.randint(1, 7)))],
    "beautiful_orders": lambda chance: [chance.randint(1, 7)],
    "most_gold": gold_mine,
    "subsets": lambda chance: [different_numbers(chance, 6, 20)],
    "subsets_with_repeats": lambda chance: [numbers(chance, 7, 4)],
    "permutations": lambda chance: [different_numbers(chance, 5, 20)],
    "permutations_with_repeats": lambda chance: [numbers(chance, 5, 4)],
    "combinations": n_and_k,
    "combination_sum": lambda chance: [different_numbers(chance, 5, 12), chance.randint(1, 14)],
    "combination_sum_once": lambda chance: [numbers(chance, 8, 7), chance.randint(1, 16)],
    "brackets": lambda chance: [chance.randint(1, 6)],
    "palindrome_pieces": lambda chance: ["".join(letters(chance, chance.randint(1, 8)))],
    "word_search": grid_and_word,
    "queens": lambda chance: [chance.randint(1, 7)],
    "equal_groups": numbers_and_groups,
}
