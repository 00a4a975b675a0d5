/* A lexicon is a string of entries, each between spaces: a word, or `word:form`. */
#include "runtime/story/english.h"

#include <string.h>

#include "runtime/story/letters.h"

#define MAX_WORD 31

/* The longest beginning that is listed decides. */
static const char articles[] =
    " eu:a euler:an ewe:a ewer:a heir:an honest:an honor:an honour:an hour:an once:a one:a "
    "oner:an oneir:an ouija:a ukr:a unanim:a unanimat:an unary:a uni:a unid:an unidi:a unign:an "
    "unill:an unim:an unimod:a unin:an unir:an uniss:an uber:an udon:an umami:an ytt:an ";

/* Nouns that are irregular only as whole words, and those that only seem to end in one. */
static const char whole_nouns[] =
    " bison:bison blouse:blouses brahman:brahmans caiman:caimans cayman:caymans die:dice "
    "elk:elk german:germans hero:heroes human:humans louse:lice mongoose:mongooses "
    "norman:normans ottoman:ottomans ox:oxen roman:romans series:series shaman:shamans "
    "talisman:talismans ";

static const char noun_endings[] =
    " alga:algae alumnus:alumni appendix:appendices axis:axes bacterium:bacteria cactus:cacti "
    "calf:calves cargo:cargoes cattle:cattle child:children codex:codices craft:craft "
    "criterion:criteria datum:data deer:deer domino:dominoes dwarf:dwarves echo:echoes elf:elves "
    "embargo:embargoes epoch:epochs fez:fezzes fish:fish folk:folk foot:feet fungus:fungi "
    "garch:garchs goose:geese half:halves hoof:hooves index:indices knife:knives larva:larvae "
    "leaf:leaves life:lives loaf:loaves loch:lochs magus:magi man:men matrix:matrices "
    "mech:mechs monarch:monarchs moose:moose mosquito:mosquitoes mouse:mice nebula:nebulae "
    "nucleus:nuclei offspring:offspring people:peoples person:people phenomenon:phenomena "
    "potato:potatoes quiz:quizzes radius:radii salmon:salmon scarf:scarves sheaf:sheaves "
    "sheep:sheep sis:ses species:species stimulus:stimuli stomach:stomachs superhero:superheroes "
    "swine:swine tech:techs thief:thieves tomato:tomatoes tooth:teeth tornado:tornadoes "
    "torpedo:torpedoes triarch:triarchs trout:trout vertex:vertices veto:vetoes "
    "volcano:volcanoes vortex:vortices wharf:wharves wife:wives wolf:wolves ";

/* Each of these may also follow one of the prefixes. */
static const char verbs[] =
    " acquit:acquitted admit:admitted allot:allotted am:was are:were arise:arose awake:awoke "
    "be:was bear:bore beat:beat begin:began behave:behaved bend:bent bet:bet bid:bid bind:bound "
    "bite:bit bleed:bled blow:blew break:broke breed:bred bring:brought broadcast:broadcast "
    "build:built burst:burst buy:bought cast:cast catch:caught choose:chose cling:clung come:came "
    "commit:committed compel:compelled confer:conferred control:controlled cost:cost creep:crept "
    "cut:cut deal:dealt defer:deferred deter:deterred dig:dug dispel:dispelled do:did draw:drew "
    "drink:drank drive:drove dwell:dwelt eat:ate emit:emitted equip:equipped excel:excelled "
    "expel:expelled fall:fell feed:fed feel:felt fight:fought find:found flee:fled fling:flung "
    "fly:flew forbid:forbade forsake:forsook freeze:froze get:got give:gave go:went grind:ground "
    "grow:grew hang:hung has:had have:had hear:heard hide:hid hit:hit hold:held hurt:hurt "
    "incur:incurred infer:inferred is:was keep:kept kidnap:kidnapped kneel:knelt know:knew "
    "lay:laid lead:led leave:left lend:lent let:let light:lit lose:lost make:made mean:meant "
    "meet:met occur:occurred omit:omitted patrol:patrolled pay:paid permit:permitted "
    "prefer:preferred propel:propelled put:put quit:quit read:read rebel:rebelled "
    "recur:recurred refer:referred regret:regretted relay:relayed repel:repelled rid:rid "
    "ride:rode ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent "
    "set:set shake:shook shed:shed shine:shone shoot:shot shrink:shrank shut:shut sing:sang "
    "sink:sank sit:sat slay:slew sleep:slept slide:slid sling:slung smite:smote speak:spoke "
    "speed:sped spend:spent spin:spun spit:spat split:split spread:spread spring:sprang "
    "stand:stood steal:stole stick:stuck sting:stung stink:stank stride:strode strike:struck "
    "string:strung strive:strove submit:submitted swear:swore sweep:swept swim:swam swing:swung "
    "take:took teach:taught tear:tore tell:told think:thought throw:threw thrust:thrust "
    "transfer:transferred transmit:transmitted tread:trod wake:woke wear:wore weave:wove "
    "weep:wept win:won wind:wound wring:wrung write:wrote beam:beamed ream:reamed "
    "worship:worshipped ";

static const char verb_prefixes[] = " be for fore mis out over re un under up with ";

static const char verbs_in_ly[] =
    " ally apply bully comply dally fly imply multiply outfly overfly ply rally rely reply "
    "resupply sally sully supply tally ";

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

  word.end = word.start;
  while (*word.end != '\0' && norn_skip_punctuation (word.end) == word.end)
    norn_read_character (&word.end);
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

/* What follows an entry's word and `mark`, or NULL. */
static const char *
look_up (const char *lexicon, const char *word, size_t length, char mark)
{
  char key[MAX_WORD + 3] = " ";
  const char *entry;

  memcpy (key + 1, word, length);
  key[length + 1] = mark;
  entry = strstr (lexicon, key);
  return entry != NULL ? entry + length + 2 : NULL;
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
      const char *article = look_up (articles, small, length, ':');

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

/* Prints the text with the last `dropped` letters of a word changed to `form`, which ends at a
 * space or a NUL. The letters that stay keep their case, and so does the first. */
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
  const char *form = look_up (whole_nouns, word->small, length, ':');
  char last = from_end (word, 1);

  while (form == NULL && length > 2
         && (form = look_up (noun_endings, word->small + word->length - length, length, ':'))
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
    if (prefix == 0 || look_up (verb_prefixes, word->small, prefix, ' ') != NULL)
      {
        const char *form = look_up (verbs, word->small + prefix, word->length - prefix, ':');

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
         && look_up (verbs_in_ly, word->small, word->length, ' ') == NULL;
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
