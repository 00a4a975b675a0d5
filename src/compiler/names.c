typedef int NornUnused;
