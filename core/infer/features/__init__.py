"""What is known of a page and of its values, before any list is sought."""
