# Where a forest's points come from.

cdef list butterfly_rows(const Forest* forest, dict by_species):
    cdef list rows = []
    while True:
        groups = [cards for cards in by_species.values() if len(cards) > len(rows)]
        if not groups:
            return rows
        cards = tuple([group[len(rows)] for group in groups])
        size = butterfly_set(forest, len(rows))
        species = cards[0].faces[0].species
        rows.append(plain.Points(species, cards, points_for(&SPECIES_ROWS[BUTTERFLIES[0]], size), size, None, None))


cdef list points_of(const State* state, int seat, object trees):
    cdef const Forest* forest = &state.forests[seat]
    cdef const SpeciesRow* rule
    cdef const FaceRow* face
    cdef MoveCode play
    cdef list rows = []
    cdef dict sets = {}, butterflies = {}
    for number, tree in enumerate(trees, 1):
        for side, card in ([] if tree.is_sapling else [(None, tree.card)]) + list(tree.dwellers()):
            play = move_code(PLACE, card, SIDES.index(side) if side else 0, number - 1)
            face = face_of(play)
            rule = &SPECIES_ROWS[face.species]
            if rule.scoring == SCORES_SET or rule.scoring == SCORES_BUTTERFLIES:
                (sets if rule.scoring == SCORES_SET else butterflies).setdefault(face.species, []).append(card)
                continue
            count = local_count(forest, play) if face.is_local else uniform_count(state, seat, rule)
            rows.append(plain.Points(SPECIES_LIST[face.species], (card,), points_for(rule, count), count, number, side))
    for code, cards in sets.items():
        rule = &SPECIES_ROWS[<int>code]
        count = uniform_count(state, seat, rule)
        rows.append(plain.Points(SPECIES_LIST[code], tuple(cards), points_for(rule, count), count, None, None))
    return rows + butterfly_rows(forest, butterflies)


def points_by_card(forests, caves):
    """For one to five forests, a row for each visible card or set. Each card in a cave adds one more point."""
    from forest_shuffle.engine.position_checks import checked_forests
    forests, caves = checked_forests(forests, caves)
    cdef Table* table = <Table*>allocate(sizeof(Table))
    try:
        clear_table(&table.state, len(forests), 0)
        clear_knowledge(&table.knowledge)
        for seat, forest in enumerate(forests):
            grow_forest(table, seat, forest)
            table.state.forests[<int>seat].counters[COUNT_CAVE] = caves[seat]
        return [points_of(&table.state, seat, forest) for seat, forest in enumerate(forests)]
    finally:
        PyMem_Free(table)
