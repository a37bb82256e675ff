# The nodes of a tree search, in a hash table on (context, move), so that a node needs no list of children.
#
# A context is a hash of the moves that a seat has observed since the root.

cdef enum:
    SEAT_SHIFT = 23  # in an edge, which is a move with twin cards merged, and these
    FACE_DOWN = 1 << 26  # its card is hidden from the other seats
    IN_USE = 1 << 27

cdef struct Node:  # its means are for the seat that makes the move
    u32 context  # half of it; the rest chose the slot
    u32 edge
    u32 visits
    u32 available  # iterations that passed its context while it was legal
    float lead, win
    float squares  # of the leads' deviations, summed
    float expected  # the merit that the scorer gave it
    u32 amaf_visits  # iterations in which the seat made it here or later
    float amaf_merit

cdef struct NodeStore:
    Node* nodes
    u32 slots, used

NODE_BYTES = sizeof(Node)


cdef inline u32 edge_of(const State* state, MoveCode move) noexcept nogil:
    cdef bint face_down = (kind_of(move) == SAPLING) | (kind_of(move) == CAVE) & (step_kind(state) == STEP_HAND_TO_CAVE)
    return twin_key(move) | state.turn.mover << SEAT_SHIFT | FACE_DOWN * face_down | IN_USE


cdef inline MoveCode move_of(u32 edge) noexcept nogil:
    return edge & (1 << SEAT_SHIFT) - 1


cdef inline int seat_of(u32 edge) noexcept nogil:
    return edge >> SEAT_SHIFT & 7


cdef inline Node* find_node(const NodeStore* store, u64 context, u32 edge) noexcept nogil:
    """The node, or the empty slot where it belongs, which reads as a node without visits."""
    cdef u32 slot = scale((context + edge) * 0x9E3779B97F4A7C15ULL >> 32, store.slots)
    cdef Node* node = &store.nodes[slot]
    while node.edge and (node.context != <u32>context or node.edge != edge):
        slot = slot + 1 if slot + 1 < store.slots else 0
        node = &store.nodes[slot]
    return node


cdef inline Node* add_node(NodeStore* store, u64 context, u32 edge) noexcept nogil:
    """NULL if it is new and there is no room. A fuller table would make each search for a slot long."""
    cdef Node* node = find_node(store, context, edge)
    if not node.edge:
        if store.used >= store.slots - store.slots // 3:
            return NULL
        node.context, node.edge = context, edge
        store.used += 1
    return node


cdef inline void note_visit(Node* node, float lead, float win, float expected) noexcept nogil:
    cdef float surprise = lead - node.lead
    node.visits += 1
    cdef float share = <float>1 / node.visits
    node.lead += share * surprise
    node.squares += surprise * (lead - node.lead)
    node.win += share * (win - node.win)
    node.expected += share * (expected - node.expected)
