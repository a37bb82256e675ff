"""What the page is sent, as plain data in the current language. `page/core/types.js` describes each reply."""
