#include "runtime/story/english.h"

#include <string.h>

#include "runtime/story/irregulars.h"
#include "runtime/story/letters.h"

#define MAX_WORD 31

typedef struct
{
  const char *start, *end;  /* in the text */
  char small[MAX_WORD + 1]; /* its last bytes, in lower case */
  size_t length;            /* of those */
} Word;

static bool
is_among (char letter, const char *letters)
{
  return letter != '\0' && strchr (letters, letter) != NULL;
}

static bool
is_capital (char letter)
{
  return letter >= 'A' && letter <= 'Z';
}

static bool
is_digit (char letter)
{
  return letter >= '0' && letter <= '9';
}

static char
lower (char letter)
{
  return (char) (is_capital (letter) ? letter - 'A' + 'a' : letter);
}

static bool
is_vowel (char letter)
{
  return is_among (letter, "aeiou");
}

static bool
is_consonant (char letter)
{
  return letter >= 'a' && letter <= 'z' && !is_vowel (letter);
}

/* The first word from `text` on. It is empty if there is none. */
static Word
find_word (const char *text)
{
  Word word = { .start = norn_skip_punctuation (text) };

  word.end = norn_skip_letters (word.start);
  word.length = word.end - word.start < MAX_WORD ? (size_t) (word.end - word.start) : MAX_WORD;
  for (size_t i = 0; i < word.length; i++)
    word.small[i] = lower ((word.end - word.length)[i]);
  return word;
}

/* `back` counts from 1. NUL before the start. */
static char
from_end (const Word *word, size_t back)
{
  return (char) (back <= word->length ? word->small[word->length - back] : '\0');
}

/* Eight, eleven and eighteen begin with vowels, as do their thousands and millions. */
static bool
number_takes_an (const char *text)
{
  size_t digits = strspn (text, "0123456789");

  return *text == '8' || (digits % 3 == 2 && text[0] == '1' && is_among (text[1], "18"));
}

/* "x-ray", "FBI", "RPG7" and "HTML", but not "SWORD". */
static bool
is_spelt_out (const Word *word)
{
  size_t capitals = 0, vowels = 0;

  for (; is_capital (word->start[capitals]); capitals++)
    vowels += is_among (word->start[capitals], "AEIOUY");
  if (word->start + capitals < word->end && !is_digit (word->start[capitals]))
    return word->length == 1;
  return capitals <= 3 || vowels == 0;
}

static bool
takes_an (const Word *word)
{
  const char *text = word->start, *small = word->small;
  uint32_t first = norn_character_capital (norn_read_character (&text));

  if (is_digit (*word->start))
    return number_takes_an (word->start);
  /* The vowels of Latin-1, and Œ. */
  if (first >= 0x80)
    return (first >= 0xc0 && first <= 0xdc && first != 0xc7 && first != 0xd0 && first != 0xd1)
           || first == 0x152;
  if (is_spelt_out (word))
    return is_among ((char) first, "AEFHILMNORSX");
  if (!is_among ((char) first, "EHOUY") || word->length == MAX_WORD)
    return is_among ((char) first, "AEIOU");
  for (size_t length = word->length < 8 ? word->length : 8; length > 1; length--)
    {
      const char *article = norn_irregular_form (NORN_IRREGULAR_ARTICLES, small, length);

      if (article != NULL)
        return article[1] == 'n';
    }
  /* A u before one consonant and a vowel says its name, but for un- and up-. */
  if (first == 'U')
    return is_among (small[1], "np") || !is_consonant (small[1]) || !is_vowel (small[2]);
  return is_vowel (*small);
}

void
norn_print_with_article (NornPrinter *printer, const char *text)
{
  Word word = find_word (text);
  bool is_negative = *text == '-' && is_digit (text[1]);

  if (word.length > 0)
    norn_print (printer, !is_negative && takes_an (&word) ? "an " : "a ");
  norn_print (printer, text);
}

/* Prints the text with the last `dropped` letters of a word changed to `form`. The letters that
 * stay keep their case, and so does the first. */
static void
print_changed (NornPrinter *printer, const char *text, const Word *word, size_t dropped,
               const char *form)
{
  const char *kept = word->end - dropped;

  for (; kept < word->end && lower (*kept) == *form; kept++)
    form++;
  norn_print_span (printer, text, (size_t) (kept - text));
  if (kept == word->start && is_capital (*kept))
    norn_print_span (printer, &(char){ (char) norn_character_capital ((uint32_t) *form++) }, 1);
  norn_print_span (printer, form, strcspn (form, " "));
  norn_print (printer, word->end);
}

static bool
ends_in_consonant_and_y (const Word *word)
{
  return from_end (word, 1) == 'y'
         && (is_consonant (from_end (word, 2))
             || (from_end (word, 2) == 'u' && from_end (word, 3) == 'q'));
}

static void
print_plural (NornPrinter *printer, const char *text, const Word *word)
{
  size_t length = word->length;
  const char *form = norn_irregular_form (NORN_IRREGULAR_WHOLE_NOUNS, word->small, length);
  char last = from_end (word, 1);

  while (form == NULL && length > 2
         && (form = norn_irregular_form (NORN_IRREGULAR_NOUN_ENDINGS,
                                         word->small + word->length - length, length))
                == NULL)
    length--;
  if (form != NULL)
    print_changed (printer, text, word, length, form);
  else if (ends_in_consonant_and_y (word))
    print_changed (printer, text, word, 1, "ies");
  else if (is_among (last, "sxz") || (last == 'h' && is_among (from_end (word, 2), "cs")))
    print_changed (printer, text, word, 0, "es");
  else
    print_changed (printer, text, word, 0, "s");
}

void
norn_print_plural (NornPrinter *printer, const char *text, bool of_first)
{
  Word word = find_word (text);

  /* "Sea-wolf of the north" has one word before its first space. */
  for (Word next; (!of_first || *word.end == '-') && (next = find_word (word.end)).length > 0;)
    word = next;
  if (word.length > 0)
    print_plural (printer, text, &word);
  else
    norn_print (printer, text);
}

/* One syllable with one vowel before one consonant: "stop", "quiz". */
static bool
doubles_consonant (const Word *word)
{
  if (word->length < 3 || !is_consonant (from_end (word, 1)) || is_among (from_end (word, 1), "wxy")
      || !is_vowel (from_end (word, 2)))
    return false;
  for (size_t back = 3; back <= word->length; back++)
    if (!is_consonant (from_end (word, back))
        && (from_end (word, back) != 'u' || from_end (word, back + 1) != 'q'))
      return false;
  return strchr (word->small + 1, 'y') == NULL;
}

static void
print_past (NornPrinter *printer, const char *text, const Word *word)
{
  char last = from_end (word, 1);

  for (size_t prefix = 0; prefix < word->length && prefix <= strlen ("under"); prefix++)
    if (prefix == 0
        || norn_irregular_form (NORN_IRREGULAR_VERB_PREFIXES, word->small, prefix) != NULL)
      {
        const char *form =
            norn_irregular_form (NORN_IRREGULAR_VERBS, word->small + prefix, word->length - prefix);

        if (form != NULL)
          {
            print_changed (printer, text, word, word->length - prefix, form);
            return;
          }
      }
  if (ends_in_consonant_and_y (word))
    print_changed (printer, text, word, 1, "ied");
  else if (last == 'c' && from_end (word, 2) == 'i')
    print_changed (printer, text, word, 0, "ked");
  else if (doubles_consonant (word))
    print_changed (printer, text, word, 0, (char[]){ last, 'e', 'd', '\0' });
  else
    print_changed (printer, text, word, 0, last == 'e' ? "d" : "ed");
}

static bool
is_adverb (const Word *word)
{
  return from_end (word, 2) == 'l' && from_end (word, 1) == 'y'
         && norn_irregular_form (NORN_IRREGULAR_VERBS_IN_LY, word->small, word->length) == NULL;
}

void
norn_print_past (NornPrinter *printer, const char *text)
{
  Word word = find_word (text);

  for (Word next;
       (*word.end == '-' || is_adverb (&word)) && (next = find_word (word.end)).length > 0;)
    word = next;
  if (word.length > 0)
    print_past (printer, text, &word);
  else
    norn_print (printer, text);
}
