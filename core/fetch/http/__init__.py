"""One request on the network: who it says it is from, its connection and its limits."""
