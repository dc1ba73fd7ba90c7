type: fix
summary: In a fork, `lint` compares with `upstream`, so other people's entries no longer count as the branch's.
