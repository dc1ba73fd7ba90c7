type: fix
summary: "`signote lint` asks for a claim for every change that the branch makes, also under `complete: false`."
