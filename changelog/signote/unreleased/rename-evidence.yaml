type: fix
summary: A rename or a move is reported only with evidence, and otherwise as a removal and an addition.
