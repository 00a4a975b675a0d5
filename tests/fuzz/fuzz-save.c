/* Restores any bytes as a save, and plays on. The checksum is mended first, and its lowest bit
 * before that chooses the version of the sources. */
#include "fuzz/fuzz.h"
#include "runtime/wire.h"
#include "saves/ordeal.h"
#include "saves/sampler.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static NornCompilation *versions[2];
  g_autofree guint8 *save = g_memdup2 (data, size);

  if (versions[0] == NULL)
    {
      versions[0] = test_sampler (NULL, NULL);
      versions[1] = test_sampler (test_sampler_patches, TEST_SAMPLER_MANIFEST);
    }
  test_reseal (save, size);
  test_try_save (versions[size >= NORN_HEADER_SIZE && data[NORN_HEADER_SIZE - 8] % 2], save, size);
  return 0;
}
