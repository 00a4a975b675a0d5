/* This process's memory, in megabytes. */
#pragma once

typedef struct
{
  double resident;
  double own;       /* the part of that which no file backs, as libraries and fonts do the rest */
  double allocated; /* by malloc, and not yet freed */
} TestFootprint;

TestFootprint test_measure_footprint (void);
