# Monte Carlo tree search over moves: ISMCTS (Cowling, Powley and Whitehouse, 2012), or determinised UCT.

cdef enum:
    LONGEST_PATH = 256  # the playout takes over beyond it
    PAIRED_WORLDS = 4096  # beyond so many, their luck has evened out
    MOST_LISTED = 4 * MAX_MOVES  # the moves along one path that RAVE can remember

cdef struct PathStep:
    Node* node
    u64 context, ply
    float expected, cost
    int listed, listed_end  # its siblings


@cython.final
cdef class SearchTree:
    """One thread's search. With `worlds` above 0, each of so many determinisations has a tree of its own."""

    cdef View view
    cdef Playout playout
    cdef RolloutPolicy finisher  # with priors
    cdef NodeStore store
    cdef TreePolicy policy
    cdef bint uses_priors, has_observers
    cdef u64 seed, iterations
    cdef int worlds, listed_count
    cdef Generator generator
    cdef Sampler sampler
    cdef u64 contexts[MAX_PLAYERS]
    cdef PathStep path[LONGEST_PATH]
    cdef Node** children  # of the node being passed
    cdef Node* child_lists[2][MAX_MOVES]  # of any other node, and of the root
    cdef MoveCode root_moves[MAX_MOVES]
    cdef int root_count  # 0 until all of the root's children have nodes, which then stay where they are
    cdef u32 listed[MOST_LISTED]
    cdef u32 paired  # worlds met so far, with priors
    cdef SeatValue fortunes[PAIRED_WORLDS + 1]  # over the first n worlds, the summed surprise of each one's first visit

    def __cinit__(self, view, Playout playout not None, u32 slots, settings, int worlds, seed):
        cdef View seen = require_turn(view)
        self.view, self.playout, self.worlds = seen, playout, max(worlds, 0)
        self.policy = TreePolicy(settings["exploration"], settings["win_points"], settings["rave"], settings["trust"])
        self.uses_priors, self.has_observers = settings["selection"] == "puct", settings["observers"] == "multiple"
        self.seed = self.generator = scramble(seed_bits(seed))
        self.store.slots = max(slots, 64)
        self.store.nodes = <Node*>calloc(self.store.slots, sizeof(Node))
        if self.uses_priors:
            self.finisher, playout.keeps_knowledge = RolloutPolicy(playout.scorer), True
        if self.policy.rave and not playout.log:
            playout.log = <MoveLog*>calloc(1, sizeof(MoveLog))
        if not self.store.nodes or (self.policy.rave and not playout.log):
            raise MemoryError
        prepare_sampler(&self.sampler, &seen.table.state, &seen.table.knowledge, seen.setup, seen.seat)
        playout.begin(seen.table, seen.setup)

    def __dealloc__(self):
        free(self.store.nodes)

    @property
    def nodes(self):
        return self.store.used

    cdef void observe(self, u32 edge) noexcept nogil:
        cdef int seat
        cdef bint is_hidden
        for seat in range(self.view.table.state.players):
            is_hidden = self.has_observers and edge & FACE_DOWN and seat != seat_of(edge)
            self.contexts[seat] = scramble(self.contexts[seat] + (edge & ~<u32>0xFF00 if is_hidden else edge))

    cdef void start(self, u64 world) noexcept nogil:
        cdef int seat
        for seat in range(MAX_PLAYERS):
            self.contexts[seat] = scramble(world + 1)

    cdef bint find_children(self, const State* state, const MoveCode* moves, int count) noexcept nogil:
        """Returns whether all have nodes."""
        cdef bint all_found = True
        cdef int i
        for i in range(count):
            self.children[i] = find_node(&self.store, self.contexts[state.turn.mover], edge_of(state, moves[i]))
            all_found &= self.children[i].edge != 0
        return all_found

    cdef SeatValue luck_of(self, const Node* first) noexcept nogil:
        """How much kinder than all worlds those were that a first move has met. It has met only the first so many."""
        if not 0 < first.visits < self.paired:
            return SeatValue(0, 0)
        cdef SeatValue own = added(SeatValue(0, 0), self.fortunes[first.visits], 1.0 / first.visits)
        return added(own, self.fortunes[self.paired], -1.0 / self.paired)

    cdef void finish_children(self, const Table* table, int count) noexcept nogil:
        """Gives each scored move the merit of its whole line, since one before its payment is only a rough guide."""
        cdef MoveCode[MAX_MOVES] moves
        cdef double[MAX_MOVES] merits
        cdef MoveScore[MAX_MOVES] details
        cdef PolicyLine line
        cdef int i
        memcpy(moves, self.playout.scorer.moves, count * sizeof(MoveCode))
        memcpy(merits, self.playout.scorer.merits, count * sizeof(double))
        memcpy(details, self.playout.scorer.details, count * sizeof(MoveScore))
        for i in range(count):
            if not details[i].scored:
                merits[i] = min(merits[i], merits[i - 1])
            elif not details[i].complete:
                line.moves[0], self.finisher.salt = moves[i], random_bits(&self.generator)  # so that it prunes nothing
                self.finisher.finish(&line, &table.state, &table.knowledge, self.finisher.salt)
                merits[i] = line.merit
        memcpy(self.playout.scorer.moves, moves, count * sizeof(MoveCode))
        memcpy(self.playout.scorer.merits, merits, count * sizeof(double))

    cdef void score_children(self, const Table* table, int count, bint is_settled) noexcept nogil:
        """Until a hidden card has mattered, the merits are the same in every world, so the nodes keep them."""
        cdef const State* state = &table.state
        cdef MoveCode* moves = self.playout.scorer.moves
        cdef double* merits = self.playout.scorer.merits
        cdef Node* node
        cdef int i
        if is_settled and self.find_children(state, moves, count):
            for i in range(count):
                merits[i] = self.children[i].expected
            return
        self.playout.scorer.score_moves(state, &table.knowledge, count)
        if is_settled:
            self.finish_children(table, count)
        for i in range(count if is_settled else 0):
            node = add_node(&self.store, self.contexts[state.turn.mover], edge_of(state, moves[i]))
            if node:
                node.expected = merits[i]
        self.find_children(state, moves, count)

    cdef MoveCode select(self, const Table* table, PathStep* step, bint is_settled,
                         const MoveCode* forced) noexcept nogil:
        """`step.node` is NULL if the move is new and there is no room for it."""
        cdef const State* state = &table.state
        cdef bint is_root = step == self.path and not self.worlds and not self.uses_priors
        cdef MoveCode* moves = self.playout.scorer.moves
        if is_root:
            moves = self.root_moves
        cdef int count = self.root_count if is_root and self.root_count else list_choices(state, moves), i
        cdef Selection chosen
        cdef float[MAX_MOVES] lucks
        cdef SeatValue luck
        self.children = self.child_lists[is_root]
        if self.uses_priors:
            self.score_children(table, count, is_settled)
        elif not (is_root and self.root_count) and self.find_children(state, moves, count) and is_root:
            self.root_count = count
        for i in range(count):
            self.children[i].available += self.children[i].edge != 0
        if self.uses_priors:
            for i in range(count):
                luck = self.luck_of(self.children[i]) if step == self.path else SeatValue(0, 0)
                lucks[i] = luck.lead + self.policy.win_points * luck.win
            chosen = by_puct(&self.policy, self.children, self.playout.scorer.merits, lucks, count)
        else:
            chosen = by_ucb1(&self.policy, self.children, count, &self.generator)
        cdef MoveCode move = forced[0] if forced else moves[chosen.index]
        step.context, step.listed = self.contexts[state.turn.mover], self.listed_count
        step.node = add_node(&self.store, step.context, edge_of(state, move))
        step.expected, step.cost = chosen.expected, chosen.cost
        if step.node:
            step.node.available = max(step.node.available, step.node.visits + 1)
            if forced:
                step.expected, step.cost = step.node.expected, 0
        if self.policy.rave and self.listed_count + count <= MOST_LISTED:
            for i in range(count):
                self.listed[self.listed_count + i] = edge_of(state, moves[i])
            self.listed_count, step.ply = self.listed_count + count, self.playout.log.ply
        step.listed_end = self.listed_count
        return move

    cdef void enter_world(self, u64 number) noexcept nogil:
        cdef Generator generator = scramble(self.seed + number)
        cdef const Table* seen = self.view.table
        cdef Table* world = &self.playout.table
        cdef Knowledge* knowledge = &world.knowledge if self.playout.keeps_knowledge else NULL
        sample_world(&world.state, knowledge, &seen.state, &seen.knowledge, &self.sampler, &generator)
        self.playout.enter_world()

    cdef int descend(self, const MoveCode* start, int start_length) noexcept nogil:
        """Plays down the tree until it has made a move for the first time, and returns the path's length."""
        cdef const State* root = &self.view.table.state
        cdef Table* world = &self.playout.table
        cdef u64 number = self.iterations % self.worlds if self.worlds else 0
        cdef bint is_settled = True
        cdef int length = 0
        cdef Node* node
        self.start(number)
        self.listed_count = 0
        cdef MoveCode move = self.select(self.view.table, self.path, True, start if start_length else NULL)
        # Common random numbers: the nth visit to each first move is in the nth world.
        self.enter_world(number if self.worlds else self.path[0].node.visits if self.path[0].node else self.iterations)
        while True:
            node = self.path[length].node
            self.observe(edge_of(&world.state, move))
            self.playout.make(move)
            length += node != NULL
            if not node or is_over(&world.state) or length == LONGEST_PATH:
                return length
            if not node.visits and length >= start_length:
                return length
            is_settled &= world.state.turn.mover == root.turn.mover and world.state.deck.size == root.deck.size
            move = self.select(world, &self.path[length], is_settled, &start[length] if length < start_length else NULL)

    cdef void note_later_moves(self, const PathStep* step, float merit) noexcept nogil:
        """All moves as first: a sibling that the seat made later shares in the result."""
        cdef Node* node
        cdef u32 edge
        cdef int i
        for i in range(step.listed, step.listed_end):
            edge = self.listed[i]
            if self.playout.log.last_made[seat_of(edge)][move_of(edge) >> 8] > step.ply:
                node = add_node(&self.store, step.context, edge)
                if node:
                    node.amaf_visits += 1
                    node.amaf_merit += (merit - node.amaf_merit) / node.amaf_visits
                    node.available = max(node.available, 1)

    cdef void iterate(self, const MoveCode* start, int start_length) noexcept nogil:
        cdef int length = self.descend(start, start_length), players = self.view.table.state.players, seat, i
        cdef const PathStep* step
        cdef Outlook outlook
        cdef SeatValue surprise
        cdef float lead
        self.playout.judge(&outlook)
        self.iterations += 1
        for i in range(length - 1, -1, -1):
            step = &self.path[i]
            seat = seat_of(step.node.edge)
            lead = lead_of(outlook.scores, players, seat)
            if not i and self.uses_priors and not self.worlds and step.node.visits == self.paired < PAIRED_WORLDS:
                surprise = SeatValue(lead - step.expected, outlook.wins[seat])
                self.fortunes[self.paired + 1] = added(self.fortunes[self.paired], surprise, 1)
                self.paired += 1
            note_visit(step.node, lead, outlook.wins[seat], step.expected)
            self.note_later_moves(step, lead + self.policy.win_points * outlook.wins[seat])
            outlook.scores[seat] += step.cost  # or a move with more decisions after it would pay for more exploring

    def grow(self, u32 iterations, start=()):
        """Each iteration begins with the moves `start`, of one line."""
        cdef MoveCode[LONGEST_TRIED] codes
        cdef int length = 0
        cdef View after = self.view
        for move in start[:LONGEST_TRIED]:
            if length and ends_line(&after.table.state, self.view.table.state.deck.unseen_draws):
                raise ValueError("the moves go on beyond their line")
            after, codes[length] = preview(after, [move]), code_of(move)  # it raises if the move is illegal
            length += 1
        with nogil:
            for _ in range(iterations):
                self.iterate(codes, length)
        self.playout.scorer.evaluator.raise_failure()

    cdef object branch_of(self, const Node* node, MoveCode move, bint is_first):
        cdef SeatValue luck = self.luck_of(node) if is_first else SeatValue(0, 0)
        return Branch(
            new_move(move), node.edge, seat_of(node.edge), node.visits, node.available,
            node.lead - luck.lead, node.win - luck.win, node.squares, node.expected,
        )

    cdef int follow(self, int world, object edges) except -1:
        self.start(world)
        for edge in edges:
            self.observe(edge)
        return 0

    def own_branches(self, moves):
        """After some moves of the searching seat's first line: each next one that was tried, once for each tree."""
        cdef View after = self.view
        cdef MoveCode[MAX_MOVES] choices
        cdef list edges = [], found = []
        cdef const Node* node
        for move in moves:
            edges.append(edge_of(&after.table.state, code_of(move)))
            after = preview(after, [move])
        cdef int count = list_distinct(&after.table.state, choices), world, i
        for world in range(max(self.worlds, 1)):
            self.follow(world, edges)
            for i in range(count):
                node = find_node(&self.store, self.contexts[self.view.seat], edge_of(&after.table.state, choices[i]))
                if node.visits:
                    found.append(self.branch_of(node, choices[i], not edges))
        return found

    def all_branches(self, edges):
        """The same after any seats' moves. It reads the whole store, and a move may name a card's twin."""
        cdef set wanted = set()
        cdef const Node* node
        cdef list found = []
        cdef u32 slot
        for world in range(max(self.worlds, 1)):
            self.follow(world, edges)
            wanted |= {<u64>seat << 32 | <u32>self.contexts[seat] for seat in range(self.view.table.state.players)}
        for slot in range(self.store.slots):
            node = &self.store.nodes[slot]
            if node.visits and <u64>seat_of(node.edge) << 32 | node.context in wanted:
                found.append(self.branch_of(node, move_of(node.edge), not edges))
        return found
