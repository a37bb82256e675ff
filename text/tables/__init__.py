"""Tables as people type them: `score_table` and `table_view` read one, and `table_text` writes one.

Reading goes from text to a `Sheet` of names as typed (syntax), to a `MatchedSheet` of distinct cards
(naming, reading). `questions` has what is then still open.
"""

from forest_shuffle.text.tables.faults import TABLE_LIMIT, TableError
from forest_shuffle.text.tables.scoring import PlayerScore, Scores, score_table
from forest_shuffle.text.tables.viewing import TableView, table_view
from forest_shuffle.text.tables.writing import example_text, table_text

__all__ = [
    "TABLE_LIMIT",
    "PlayerScore",
    "Scores",
    "TableError",
    "TableView",
    "example_text",
    "score_table",
    "table_text",
    "table_view",
]
