type: feature
summary: '`signote init --minimal` records only the latest release, and goes on in the changelog that you have.'
