/* Whatever loads as a bundle must play. */
#include "fuzz/fuzz.h"
#include "support/bundles.h"

#define STEPS 3

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  test_try_as_bundle (data, size, STEPS);
  return 0;
}
