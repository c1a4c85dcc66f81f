"""The policies that every request goes through, one a file. `Fetcher` lists them in order."""
