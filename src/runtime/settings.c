#include "runtime/settings.h"

#include <string.h>

#include "runtime/program.h"

const char *
norn_program_name (const NornProgram *program)
{
  NornSymbol name = program->settings.name;

  return name != NORN_NONE ? norn_catalog_text (&program->catalog, name) : NULL;
}

bool
norn_program_seed (const NornProgram *program, uint64_t *out_seed)
{
  if (program->settings.has_seed)
    *out_seed = program->settings.seed;
  return program->settings.has_seed;
}

static int
next_letter (const char **text)
{
  int letter;

  *text += strspn (*text, " _");
  letter = (unsigned char) *(*text)++;
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool
has_same_letters (const char *a, const char *b)
{
  for (int letter; (letter = next_letter (&a)) == next_letter (&b);)
    if (letter == '\0')
      return true;
  return false;
}

/* An exact match comes before one that differs in capitals, spaces and underscores. */
static const NornRenamed *
find_entry (const NornProgram *program, const char *name)
{
  const NornRenamed *near = NULL;

  for (NornSpellingKind kind = 0; kind < NORN_N_SPELLINGS; kind++)
    for (uint32_t i = 0; i < program->settings.renamed.count; i++)
      {
        const NornRenamed *entry = &program->settings.renamed.at[i];
        const char *before = norn_catalog_text (&program->catalog, entry->before[kind]);

        if (strcmp (before, name) == 0)
          return entry;
        if (near == NULL && has_same_letters (before, name))
          near = entry;
      }
  return near;
}

const char *
norn_program_follow_name (const NornProgram *program, const char *name, NornSpellingKind spelling)
{
  const NornRenamed *entry = find_entry (program, name);

  return entry != NULL ? norn_catalog_text (&program->catalog, entry->after[spelling]) : NULL;
}
