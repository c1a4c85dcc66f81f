<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:shop="urn:quince-and-quill:shop">
  <title>Quince &amp; Quill</title>
  <id>urn:quince-and-quill:books</id>
  <updated>2026-01-01T00:00:00Z</updated>
  {% if page < last %}
  <link rel="next" href="/feed.xml?page={{ page + 1 }}"/>
  {% endif %}
  {% for book in books %}
  <entry>
    <title>{{ book.title }}</title>
    <link href="{{ book.path }}"/>
    <id>urn:isbn:{{ book.isbn }}</id>
    <author><name>{{ book.author }}</name></author>
    <updated>{{ book.published.isoformat() }}T09:00:00Z</updated>
    <summary>{{ book.description }}</summary>
    {% if book.price %}
    <shop:price currency="GBP">{{ book.price }}</shop:price>
    {% endif %}
  </entry>
  {% endfor %}
</feed>
