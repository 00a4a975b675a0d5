#pragma once
typedef struct { int unused; } NornWiring;
