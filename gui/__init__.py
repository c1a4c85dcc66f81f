"""The window. It holds no scraping logic: it shows what `pagepluck.core` works out."""
