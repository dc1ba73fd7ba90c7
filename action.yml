name: signote
description: Holds a pull request's release notes against the API that it really changes.
branding:
  icon: check-square
  color: blue

inputs:
  command:
    description: "`lint`, `check`, or `auto`: lint in a pull request or a merge queue, and check otherwise."
    default: auto
  check-export:
    description: Whether to fail also if RELEASE.md is out of date.
    default: "true"
  strict:
    description: Whether to fail on warnings too.
    default: "false"
  base:
    description: The git ref that lint compares with. signote finds it by itself.
    default: ""
  project:
    description: One of the projects, in a repository that has several.
    default: ""
  source:
    description: A built wheel to read instead of the working tree.
    default: ""
  base-source:
    description: The wheel that was built from the base, to go with `source`.
    default: ""
  working-directory:
    description: The folder that holds pyproject.toml.
    default: .
  cache:
    description: Whether to keep signote's cache between runs.
    default: "true"
  python-version:
    description: The Python that runs signote. It has to know the syntax that your package uses.
    default: "3.x"

# No expression stands inside a script: GitHub would paste its text there, and the shell would run it.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install signote
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # Outside the checkout, where a pull request could put a `venv.py` or a `pip.py`.
        cd "$RUNNER_TEMP"
        # This Python finds its own library only where GitHub's runners keep it, or through LD_LIBRARY_PATH.
        library=$(dirname "$(dirname "$PYTHON")")/lib
        export LD_LIBRARY_PATH=$library${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        "$PYTHON" -m venv --clear signote-venv
        bin=$PWD/signote-venv/bin
        if [ "$RUNNER_OS" = Windows ]; then bin=$PWD/signote-venv/Scripts; fi
        "$bin/python" -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        # A launcher takes the variable to the next step, and not to the rest of the job.
        printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$LD_LIBRARY_PATH" "$bin/signote" > "$bin/launch"
        chmod +x "$bin/launch"
        echo "signote=$bin/launch" >> "$GITHUB_OUTPUT"

    # A pull request's other jobs run its code, which can store a cache under any key. So a fork's starts without one.
    - id: restore
      if: >-
        inputs.cache == 'true' &&
        (!github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository)
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/signote-cache
        key: signote/${{ runner.os }}/${{ inputs.python-version }}/${{ inputs.working-directory }}/${{ inputs.project }}/at/${{ github.sha }}
        restore-keys: signote/${{ runner.os }}/${{ inputs.python-version }}/${{ inputs.working-directory }}/${{ inputs.project }}/at/

    - id: run
      name: Run signote
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SIGNOTE: ${{ steps.install.outputs.signote }}
        COMMAND: ${{ inputs.command }}
        CHECK_EXPORT: ${{ inputs.check-export }}
        STRICT: ${{ inputs.strict }}
        BASE: ${{ inputs.base }}
        PROJECT: ${{ inputs.project }}
        SOURCE: ${{ inputs.source }}
        BASE_SOURCE: ${{ inputs.base-source }}
        CACHE: ${{ inputs.cache }}
        CACHE_FOLDER: ${{ runner.temp }}/signote-cache
      run: |
        refuse() { echo "::error::$1"; exit 2; }
        [[ $COMMAND =~ ^(auto|lint|check)$ ]] || refuse "command must be auto, lint or check"
        [[ $STRICT =~ ^(true|false)$ ]] || refuse "strict must be true or false"
        [[ $CHECK_EXPORT =~ ^(true|false)$ ]] || refuse "check-export must be true or false"
        [[ $CACHE =~ ^(true|false)$ ]] || refuse "cache must be true or false"
        if [ "$CACHE" = true ]; then export SIGNOTE_CACHE_DIR=$CACHE_FOLDER; fi
        if [ "$COMMAND" = auto ]; then
          COMMAND=check
          if [ -n "$GITHUB_BASE_REF$BASE" ] || [ "$GITHUB_EVENT_NAME" = merge_group ]; then COMMAND=lint; fi
        fi

        # In a container the workspace is another user's. actions/checkout trusts it too, but only for its own step.
        if [ -n "$GITHUB_WORKSPACE" ]; then
          for folder in "$GITHUB_WORKSPACE" "$GITHUB_WORKSPACE/*"; do
            count=${GIT_CONFIG_COUNT:-0}
            export "GIT_CONFIG_KEY_$count=safe.directory" "GIT_CONFIG_VALUE_$count=$folder"
            export GIT_CONFIG_COUNT=$((count + 1))
          done
        fi

        arguments=("$COMMAND" --format github ${PROJECT:+"--project=$PROJECT"} ${SOURCE:+"--source=$SOURCE"})
        if [ "$COMMAND" = lint ]; then
          arguments+=(${BASE:+"--base=$BASE"} ${BASE_SOURCE:+"--base-source=$BASE_SOURCE"})
        fi
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi

        # Both run, so that one job reports everything.
        status=0
        "$SIGNOTE" "${arguments[@]}" || status=$?
        if [ "$CHECK_EXPORT" = true ]; then
          "$SIGNOTE" export --check ${PROJECT:+"--project=$PROJECT"} || status=$((status > $? ? status : $?))
        fi
        exit "$status"

    # Only these events run nothing but what is in the repository already.
    - id: save
      if: >-
        !cancelled() && steps.restore.outcome == 'success' && steps.restore.outputs.cache-hit != 'true' &&
        contains(fromJSON('["push", "schedule", "workflow_dispatch"]'), github.event_name)
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/signote-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}
