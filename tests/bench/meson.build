executable('bench-engine', 'bench-engine.c', dependencies: support_dep)
executable('bench-quests', 'bench-quests.c', dependencies: support_dep)
executable('bench-rules', 'bench-rules.c', dependencies: support_dep)
executable('bench-window', 'bench-window.c', dependencies: driver_dep)
