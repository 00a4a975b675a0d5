#include "runtime/story/letters.h"

#include <string.h>

#define REPLACEMENT 0xfffd
#define APOSTROPHE 0x2019

/* Small letters from `first` to `first + reach`, `stride` apart, whose capitals are `shift` away.
 */
typedef struct
{
  unsigned first : 21, reach : 9, stride : 2;
  int32_t shift;
} Run;

/* The title-case forms of Unicode 14 beyond ASCII, in order. */
static const Run runs[] = {
  { 0xb5, 0, 1, 743 },      { 0xe0, 22, 1, -32 },     { 0xf8, 6, 1, -32 },
  { 0xff, 0, 1, 121 },      { 0x101, 46, 2, -1 },     { 0x131, 0, 1, -232 },
  { 0x133, 4, 2, -1 },      { 0x13a, 14, 2, -1 },     { 0x14b, 44, 2, -1 },
  { 0x17a, 4, 2, -1 },      { 0x17f, 0, 1, -300 },    { 0x180, 0, 1, 195 },
  { 0x183, 2, 2, -1 },      { 0x188, 0, 1, -1 },      { 0x18c, 0, 1, -1 },
  { 0x192, 0, 1, -1 },      { 0x195, 0, 1, 97 },      { 0x199, 0, 1, -1 },
  { 0x19a, 0, 1, 163 },     { 0x19e, 0, 1, 130 },     { 0x1a1, 4, 2, -1 },
  { 0x1a8, 0, 1, -1 },      { 0x1ad, 0, 1, -1 },      { 0x1b0, 0, 1, -1 },
  { 0x1b4, 2, 2, -1 },      { 0x1b9, 0, 1, -1 },      { 0x1bd, 0, 1, -1 },
  { 0x1bf, 0, 1, 56 },      { 0x1c6, 0, 1, -1 },      { 0x1c9, 0, 1, -1 },
  { 0x1cc, 16, 2, -1 },     { 0x1dd, 0, 1, -79 },     { 0x1df, 16, 2, -1 },
  { 0x1f3, 2, 2, -1 },      { 0x1f9, 38, 2, -1 },     { 0x223, 16, 2, -1 },
  { 0x23c, 0, 1, -1 },      { 0x23f, 1, 1, 10815 },   { 0x242, 0, 1, -1 },
  { 0x247, 8, 2, -1 },      { 0x250, 0, 1, 10783 },   { 0x251, 0, 1, 10780 },
  { 0x252, 0, 1, 10782 },   { 0x253, 0, 1, -210 },    { 0x254, 0, 1, -206 },
  { 0x256, 1, 1, -205 },    { 0x259, 0, 1, -202 },    { 0x25b, 0, 1, -203 },
  { 0x25c, 0, 1, 42319 },   { 0x260, 0, 1, -205 },    { 0x261, 0, 1, 42315 },
  { 0x263, 0, 1, -207 },    { 0x265, 0, 1, 42280 },   { 0x266, 0, 1, 42308 },
  { 0x268, 0, 1, -209 },    { 0x269, 0, 1, -211 },    { 0x26a, 0, 1, 42308 },
  { 0x26b, 0, 1, 10743 },   { 0x26c, 0, 1, 42305 },   { 0x26f, 0, 1, -211 },
  { 0x271, 0, 1, 10749 },   { 0x272, 0, 1, -213 },    { 0x275, 0, 1, -214 },
  { 0x27d, 0, 1, 10727 },   { 0x280, 0, 1, -218 },    { 0x282, 0, 1, 42307 },
  { 0x283, 0, 1, -218 },    { 0x287, 0, 1, 42282 },   { 0x288, 0, 1, -218 },
  { 0x289, 0, 1, -69 },     { 0x28a, 1, 1, -217 },    { 0x28c, 0, 1, -71 },
  { 0x292, 0, 1, -219 },    { 0x29d, 0, 1, 42261 },   { 0x29e, 0, 1, 42258 },
  { 0x371, 2, 2, -1 },      { 0x377, 0, 1, -1 },      { 0x37b, 2, 1, 130 },
  { 0x3ac, 0, 1, -38 },     { 0x3ad, 2, 1, -37 },     { 0x3b1, 16, 1, -32 },
  { 0x3c2, 0, 1, -31 },     { 0x3c3, 8, 1, -32 },     { 0x3cc, 0, 1, -64 },
  { 0x3cd, 1, 1, -63 },     { 0x3d0, 0, 1, -62 },     { 0x3d1, 0, 1, -57 },
  { 0x3d5, 0, 1, -47 },     { 0x3d6, 0, 1, -54 },     { 0x3d7, 0, 1, -8 },
  { 0x3d9, 22, 2, -1 },     { 0x3f0, 0, 1, -86 },     { 0x3f1, 0, 1, -80 },
  { 0x3f2, 0, 1, 7 },       { 0x3f3, 0, 1, -116 },    { 0x3f5, 0, 1, -96 },
  { 0x3f8, 0, 1, -1 },      { 0x3fb, 0, 1, -1 },      { 0x430, 31, 1, -32 },
  { 0x450, 15, 1, -80 },    { 0x461, 32, 2, -1 },     { 0x48b, 52, 2, -1 },
  { 0x4c2, 12, 2, -1 },     { 0x4cf, 0, 1, -15 },     { 0x4d1, 94, 2, -1 },
  { 0x561, 37, 1, -48 },    { 0x13f8, 5, 1, -8 },     { 0x1c80, 0, 1, -6254 },
  { 0x1c81, 0, 1, -6253 },  { 0x1c82, 0, 1, -6244 },  { 0x1c83, 1, 1, -6242 },
  { 0x1c85, 0, 1, -6243 },  { 0x1c86, 0, 1, -6236 },  { 0x1c87, 0, 1, -6181 },
  { 0x1c88, 0, 1, 35266 },  { 0x1d79, 0, 1, 35332 },  { 0x1d7d, 0, 1, 3814 },
  { 0x1d8e, 0, 1, 35384 },  { 0x1e01, 148, 2, -1 },   { 0x1e9b, 0, 1, -59 },
  { 0x1ea1, 94, 2, -1 },    { 0x1f00, 7, 1, 8 },      { 0x1f10, 5, 1, 8 },
  { 0x1f20, 7, 1, 8 },      { 0x1f30, 7, 1, 8 },      { 0x1f40, 5, 1, 8 },
  { 0x1f51, 6, 2, 8 },      { 0x1f60, 7, 1, 8 },      { 0x1f70, 1, 1, 74 },
  { 0x1f72, 3, 1, 86 },     { 0x1f76, 1, 1, 100 },    { 0x1f78, 1, 1, 128 },
  { 0x1f7a, 1, 1, 112 },    { 0x1f7c, 1, 1, 126 },    { 0x1f80, 7, 1, 8 },
  { 0x1f90, 7, 1, 8 },      { 0x1fa0, 7, 1, 8 },      { 0x1fb0, 1, 1, 8 },
  { 0x1fb3, 0, 1, 9 },      { 0x1fbe, 0, 1, -7205 },  { 0x1fc3, 0, 1, 9 },
  { 0x1fd0, 1, 1, 8 },      { 0x1fe0, 1, 1, 8 },      { 0x1fe5, 0, 1, 7 },
  { 0x1ff3, 0, 1, 9 },      { 0x214e, 0, 1, -28 },    { 0x2184, 0, 1, -1 },
  { 0x2c30, 47, 1, -48 },   { 0x2c61, 0, 1, -1 },     { 0x2c65, 0, 1, -10795 },
  { 0x2c66, 0, 1, -10792 }, { 0x2c68, 4, 2, -1 },     { 0x2c73, 0, 1, -1 },
  { 0x2c76, 0, 1, -1 },     { 0x2c81, 98, 2, -1 },    { 0x2cec, 2, 2, -1 },
  { 0x2cf3, 0, 1, -1 },     { 0x2d00, 37, 1, -7264 }, { 0x2d27, 0, 1, -7264 },
  { 0x2d2d, 0, 1, -7264 },  { 0xa641, 44, 2, -1 },    { 0xa681, 26, 2, -1 },
  { 0xa723, 12, 2, -1 },    { 0xa733, 60, 2, -1 },    { 0xa77a, 2, 2, -1 },
  { 0xa77f, 8, 2, -1 },     { 0xa78c, 0, 1, -1 },     { 0xa791, 2, 2, -1 },
  { 0xa794, 0, 1, 48 },     { 0xa797, 18, 2, -1 },    { 0xa7b5, 14, 2, -1 },
  { 0xa7c8, 2, 2, -1 },     { 0xa7d1, 0, 1, -1 },     { 0xa7d7, 2, 2, -1 },
  { 0xa7f6, 0, 1, -1 },     { 0xab53, 0, 1, -928 },   { 0xab70, 79, 1, -38864 },
  { 0xff41, 25, 1, -32 },   { 0x10428, 39, 1, -40 },  { 0x104d8, 35, 1, -40 },
  { 0x10597, 10, 1, -39 },  { 0x105a3, 14, 1, -39 },  { 0x105b3, 6, 1, -39 },
  { 0x105bb, 1, 1, -39 },   { 0x10cc0, 50, 1, -64 },  { 0x118c0, 31, 1, -32 },
  { 0x16e60, 31, 1, -32 },  { 0x1e922, 33, 1, -34 },
};

#define N_RUNS (sizeof runs / sizeof *runs)

typedef enum
{
  SEPARATOR,
  DIGIT,
  SMALL,
  OTHER,
} Shape;

uint32_t
norn_read_character (const char **text)
{
  uint32_t character = (unsigned char) *(*text)++;
  int more = (character >= 0xc0) + (character >= 0xe0) + (character >= 0xf0);

  if (more == 0)
    return character < 0x80 ? character : REPLACEMENT;
  for (character &= 0x3fU >> more; more > 0 && (**text & 0xc0) == 0x80; more--)
    character = character << 6 | (*(*text)++ & 0x3f);
  return more == 0 ? character : REPLACEMENT;
}

static inline uint32_t
read_character (const char **text)
{
  return (unsigned char) **text < 0x80 ? (uint32_t) * (*text)++ : norn_read_character (text);
}

static void
print_character (NornPrinter *printer, uint32_t character)
{
  int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  char bytes[4];

  for (int i = more; i > 0; i--, character >>= 6)
    bytes[i] = (char) (0x80 | (character & 0x3f));
  bytes[0] = (char) (more > 0 ? 0xff80 >> more | character : character);
  norn_print_span (printer, bytes, (size_t) more + 1);
}

static bool
run_has (const Run *run, uint32_t character)
{
  return character - run->first <= run->reach && (character - run->first) % run->stride == 0;
}

uint32_t
norn_character_capital (uint32_t character)
{
  NornRange range = { 0, N_RUNS };

  if (character < 0x80)
    return character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
  while (norn_range_length (range) > 1)
    {
      uint32_t middle = range.start + norn_range_length (range) / 2;

      *(runs[middle].first <= character ? &range.start : &range.end) = middle;
    }
  return run_has (&runs[range.start], character) ? character + (uint32_t) runs[range.start].shift
                                                 : character;
}

static bool
is_capital (uint32_t character)
{
  if (character < 0x80)
    return character >= 'A' && character <= 'Z';
  for (size_t i = 0; i < N_RUNS; i++)
    if (run_has (&runs[i], character - (uint32_t) runs[i].shift))
      return true;
  return false;
}

static bool
is_digit (uint32_t character)
{
  return character >= '0' && character <= '9';
}

/* Spaces, punctuation and signs: of ASCII, Latin-1, the general blocks, East Asia, and emoji. */
static inline bool
is_punctuation (uint32_t character)
{
  if (character < 0x80)
    return !is_digit (character) && (character | 0x20) - 'a' > 'z' - 'a';
  return (character < 0xc0 && character != 0xb5) || (character >= 0x2000 && character < 0x2100)
         || (character >= 0x2190 && character < 0x2c00)
         || (character >= 0x3000 && character < 0x3020) || character == 0xfe0f
         || (character >= 0x1f000 && character < 0x1fb00);
}

static inline const char *
skip (const char *text, bool punctuation)
{
  for (const char *next = text;
       *text != '\0' && is_punctuation (read_character (&next)) == punctuation;)
    text = next;
  return text;
}

const char *
norn_skip_punctuation (const char *text)
{
  return skip (text, true);
}

const char *
norn_skip_letters (const char *text)
{
  return skip (text, false);
}

/* An apostrophe does not end a word: "The King's Road". */
static const char *
skip_word (const char *text)
{
  for (;;)
    {
      const char *next = text = norn_skip_letters (text);
      uint32_t character = read_character (&next);

      if (character != '\'' && character != APOSTROPHE)
        return text;
      text = next;
    }
}

void
norn_print_capitalized (NornPrinter *printer, const char *text, bool every_word)
{
  for (const char *word = norn_skip_punctuation (text); *word != '\0';
       word = norn_skip_punctuation (skip_word (word)))
    {
      const char *rest = word;
      uint32_t small = read_character (&rest), capital = norn_character_capital (small);

      if (capital != small)
        {
          norn_print_span (printer, text, (size_t) (word - text));
          print_character (printer, capital);
          text = rest;
        }
      if (!every_word)
        break;
    }
  norn_print (printer, text);
}

static inline Shape
shape_of (uint32_t character)
{
  if (character == '_' || character == '\0')
    return SEPARATOR;
  if (is_digit (character))
    return DIGIT;
  if (character < 0x80)
    return character >= 'a' ? SMALL : OTHER;
  return norn_character_capital (character) != character ? SMALL : OTHER;
}

static void
print_word (NornPrinter *printer, const char *start, const char *end)
{
  while (end[-1] == '_')
    end--;
  norn_print_span (printer, start, (size_t) (end - start));
  norn_print_span (printer, " ", 1);
}

/* Words break as they do for the compiler (compiler/names.c). */
void
norn_print_as_words (NornPrinter *printer, const char *name)
{
  const char *word = name, *at = name, *next = name;
  uint32_t printed = printer->text.count, character = read_character (&next);
  Shape previous = OTHER, shape = shape_of (character);
  bool is_constant = shape == OTHER;

  while (character != '\0' && (is_constant &= character == '_' || !is_punctuation (character)))
    {
      const char *start = next;
      uint32_t following = read_character (&next);
      Shape ahead = shape_of (following);

      if (at > name && shape != SEPARATOR
          && (previous == SEPARATOR || (previous == DIGIT) != (shape == DIGIT)
              || (shape == OTHER && (previous == SMALL || ahead == SMALL)
                  && is_capital (character))))
        {
          print_word (printer, word, at);
          word = at;
        }
      at = start;
      character = following;
      previous = shape;
      shape = ahead;
    }
  if (!is_constant)
    printer->text.count = printed;
  norn_print (printer, is_constant ? word : name);
}
