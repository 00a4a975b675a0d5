/* For libFuzzer: whatever loads as a bundle must play. */
#include "support/bundles.h"

int LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size)
{
  test_try_as_bundle (bytes, size);
  return 0;
}
