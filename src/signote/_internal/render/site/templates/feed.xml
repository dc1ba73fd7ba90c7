<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ id }}</id>
  <title>{{ site.project.title }} releases</title>
  <updated>{{ entries[0][1].release.date if entries else "1970-01-01" }}T00:00:00Z</updated>
  <author><name>{{ site.project.title }}</name></author>
  <link rel="self" href="{{ site.root }}feed.xml"/>
  <link rel="alternate" type="text/html" href="{{ site.root }}"/>
  <generator>signote</generator>
{% for id, notes, counts, breaks in entries %}
  {% set release = notes.release %}
  <entry>
    <id>{{ id }}</id>
    <title>{{ site.project.title }} {{ release.name }}{{ " (yanked)" if release.yanked is not none }}</title>
    <updated>{{ release.date }}T00:00:00Z</updated>
    <link rel="alternate" type="text/html" href="{{ site.release_url(release.name) }}"/>
    {% if counts.breaking %}
    <summary>{{ counts.breaking | counted("breaking change") }}</summary>
    {% endif %}
    <content type="html">
      {%- filter forceescape %}
        {% if site.project.notice %}{{ site.prose(site.project.notice) }}{% endif %}
        {% if release.yanked is not none %}<p><b>This release was yanked.</b></p>{{ site.prose(release.yanked) }}{% endif %}
        {% if release.highlights %}{{ site.prose(release.highlights) }}{% endif %}
        {% if notes.entries %}
          <ul>
          {% for entry in notes.entries %}
            <li>{% if entry.is_breaking %}<b>Breaking:</b> {% endif %}<a href="{{ site.entry_url(entry) }}">{{ site.title(entry, has_links=false)[0] }}</a></li>
          {% endfor %}
          </ul>
        {% endif %}
        {% if breaks %}
          <p><b>Breaking</b>, without a note:</p>
          <ul>
          {% for card in breaks[:20] %}
            <li><a href="{{ site.change_url(release.name, card.path) }}"><code>{{ site.project.abbreviate(card.path) }}</code></a>:
              {{ card.lines | selectattr("change.breaking") | map(attribute="text") | join("; ") | ticked }}</li>
          {% endfor %}
          {% if breaks[20:] %}<li><a href="{{ site.release_url(release.name) }}?breaking=1">and {{ breaks[20:] | length }} more</a></li>{% endif %}
          </ul>
        {% endif %}
        {% if counts.is_compared %}
          <p>Symbols: {{ counts.added }} added, {{ counts.changed }} changed, {{ counts.removed }} removed.</p>
        {% endif %}
      {% endfilter -%}
    </content>
  </entry>
{% endfor %}
</feed>
