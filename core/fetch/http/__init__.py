"""The HTTP downloader, with its headers, cookies, proxies, certificates and timeout."""
