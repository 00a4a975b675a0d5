/* Whatever loads as a bundle must play. */
#include "fuzz/fuzz.h"
#include "support/bundles.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  test_try_as_bundle (data, size);
  return 0;
}
