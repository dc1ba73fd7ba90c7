<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ id }}</id>
  <title>{{ site.project.title }} releases</title>
  <updated>{{ entries[0][1].release.date if entries else "1970-01-01" }}T00:00:00Z</updated>
  <author><name>{{ site.project.title }}</name></author>
  <link rel="self" href="{{ site.root }}feed.xml"/>
  <link rel="alternate" type="text/html" href="{{ site.url() }}"/>
  <generator>signote</generator>
{% for id, notes, counts, cards in entries %}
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
        {% for is_breaking, title in [(true, "<b>Breaking</b>, without a note" | safe), (false, "Other API changes" if notes.entries or counts.breaking else "API changes")] %}
          {% set own = (cards | selectattr("section", "eq" if is_breaking else "ne", "breaking")) | list %}
          {% if own %}
          <p>{{ title }}:</p>
          <ul>
          {% for card in own[:20] %}
            <li><a href="{{ site.change_url(release.name, card.path) }}"><code>{{ site.project.abbreviate(card.path) }}</code></a>:
              {{ card.lines | sort(attribute="change.breaking", reverse=true) | map(attribute="text") | join("; ") | ticked }}</li>
          {% endfor %}
          {% if own[20:] %}<li><a href="{{ site.release_url(release.name) }}?{{ 'breaking=1' if is_breaking else 'type=-' }}">and {{ own[20:] | length }} more</a></li>{% endif %}
          </ul>
          {% endif %}
        {% endfor %}
        {% if counts.is_compared %}
          <p>Symbols: {{ counts.added }} added, {{ counts.changed }} changed, {{ counts.removed }} removed.
          {{- " What breaks does not show in a signature." if counts.breaking and not counts.changed and not counts.removed }}</p>
        {% endif %}
        {% for sentence in site.not_compared(counts.release) %}<p>{{ sentence | ticked }}</p>{% endfor %}
      {% endfilter -%}
    </content>
  </entry>
{% endfor %}
</feed>
