type: feature
summary: '`signote init` sees calendar versions, stores a long history as differences, and has git ignore `site/`.'
details: |
  It also reads the project's name from setup.cfg or setup.py, and says in a few lines what it wrote. `versioning` takes a
  scheme such as `YY.MINOR.MICRO`, and `skip-tags` names the tags that are no releases.
