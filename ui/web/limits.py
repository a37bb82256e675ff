"""How much the server takes on. docs/limits.md states the same."""

BODY_LIMIT = 256 * 2**10  # bytes; a saved game has about 4,000
MESSAGE_LIMIT = 4 * 2**10  # bytes, on a WebSocket
OPEN_GAMES = 32
HOST_PAGES, GUEST_PAGES = 64, 32  # counted apart, so that guests cannot shut the host out
CONNECTIONS = 512  # of every kind; a browser opens up to six to load the page
BOT_SEARCHES = 4  # further bots wait their turn
COACH_SEARCHES = 4  # hints and reviews; a further one is refused
