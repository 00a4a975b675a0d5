#include "runtime/story/irregulars.h"

#include <string.h>

static const char articles[] =
    "eu>a euler>an ewe>a ewer>a heir>an honest>an honor>an honour>an hour>an once>a "
    "one>a oneir>an oner>an ouija>a uber>an udon>an ukr>a umami>an unanim>a "
    "unanimat>an unary>a uni>a unid>an unidi>a unign>an unill>an unim>an unimod>a "
    "unin>an unir>an uniss>an ytt>an";

static const char whole_nouns[] =
    "bison>bison blouse>blouses brahman>brahmans caiman>caimans cayman>caymans die>dice "
    "elk>elk german>germans hero>heroes human>humans louse>lice mongoose>mongooses "
    "norman>normans ottoman>ottomans ox>oxen roman>romans series>series shaman>shamans "
    "talisman>talismans";

static const char noun_endings[] =
    "alga>algae alumnus>alumni appendix>appendices axis>axes bacterium>bacteria "
    "cactus>cacti calf>calves cargo>cargoes cattle>cattle child>children codex>codices "
    "craft>craft criterion>criteria datum>data deer>deer domino>dominoes dwarf>dwarves "
    "echo>echoes elf>elves embargo>embargoes epoch>epochs fez>fezzes fish>fish folk>folk "
    "foot>feet fungus>fungi garch>garchs goose>geese half>halves hoof>hooves "
    "index>indices knife>knives larva>larvae leaf>leaves life>lives loaf>loaves "
    "loch>lochs magus>magi man>men matrix>matrices mech>mechs monarch>monarchs "
    "moose>moose mosquito>mosquitoes mouse>mice nebula>nebulae nucleus>nuclei "
    "offspring>offspring people>peoples person>people phenomenon>phenomena potato>potatoes "
    "quiz>quizzes radius>radii salmon>salmon scarf>scarves sheaf>sheaves sheep>sheep "
    "sis>ses species>species stimulus>stimuli stomach>stomachs superhero>superheroes "
    "swine>swine tech>techs thief>thieves tomato>tomatoes tooth>teeth tornado>tornadoes "
    "torpedo>torpedoes triarch>triarchs trout>trout vertex>vertices veto>vetoes "
    "volcano>volcanoes vortex>vortices wharf>wharves wife>wives wolf>wolves";

static const char verbs[] =
    "acquit>acquitted admit>admitted allot>allotted am>was are>were arise>arose "
    "awake>awoke be>was beam>beamed bear>bore beat>beat begin>began behave>behaved "
    "bend>bent bet>bet bid>bid bind>bound bite>bit bleed>bled blow>blew break>broke "
    "breed>bred bring>brought broadcast>broadcast build>built burst>burst buy>bought "
    "cast>cast catch>caught choose>chose cling>clung come>came commit>committed "
    "compel>compelled confer>conferred control>controlled cost>cost creep>crept cut>cut "
    "deal>dealt defer>deferred deter>deterred dig>dug dispel>dispelled do>did draw>drew "
    "drink>drank drive>drove dwell>dwelt eat>ate emit>emitted equip>equipped "
    "excel>excelled expel>expelled fall>fell feed>fed feel>felt fight>fought find>found "
    "flee>fled fling>flung fly>flew forbid>forbade forsake>forsook freeze>froze get>got "
    "give>gave go>went grind>ground grow>grew hang>hung has>had have>had hear>heard "
    "hide>hid hit>hit hold>held hurt>hurt incur>incurred infer>inferred is>was keep>kept "
    "kidnap>kidnapped kneel>knelt know>knew lay>laid lead>led leave>left lend>lent "
    "let>let light>lit lose>lost make>made mean>meant meet>met occur>occurred "
    "omit>omitted patrol>patrolled pay>paid permit>permitted prefer>preferred "
    "propel>propelled put>put quit>quit read>read ream>reamed rebel>rebelled "
    "recur>recurred refer>referred regret>regretted relay>relayed repel>repelled rid>rid "
    "ride>rode ring>rang rise>rose run>ran say>said see>saw seek>sought sell>sold "
    "send>sent set>set shake>shook shed>shed shine>shone shoot>shot shrink>shrank "
    "shut>shut sing>sang sink>sank sit>sat slay>slew sleep>slept slide>slid sling>slung "
    "smite>smote speak>spoke speed>sped spend>spent spin>spun spit>spat split>split "
    "spread>spread spring>sprang stand>stood steal>stole stick>stuck sting>stung "
    "stink>stank stride>strode strike>struck string>strung strive>strove submit>submitted "
    "swear>swore sweep>swept swim>swam swing>swung take>took teach>taught tear>tore "
    "tell>told think>thought throw>threw thrust>thrust transfer>transferred "
    "transmit>transmitted tread>trod wake>woke wear>wore weave>wove weep>wept win>won "
    "wind>wound worship>worshipped wring>wrung write>wrote";

static const char verb_prefixes[] = "be for fore mis out over re un under up with";

static const char verbs_in_ly[] =
    "ally apply bully comply dally fly imply multiply outfly overfly ply rally rely "
    "reply resupply sally sully supply tally";

#define TABLE(entries)                                                                             \
  (NornIrregulars) { (entries), (entries) + sizeof (entries) }

NornIrregulars
norn_irregulars (NornIrregularKind kind)
{
  switch (kind)
    {
    case NORN_IRREGULAR_ARTICLES:
      return TABLE (articles);
    case NORN_IRREGULAR_WHOLE_NOUNS:
      return TABLE (whole_nouns);
    case NORN_IRREGULAR_NOUN_ENDINGS:
      return TABLE (noun_endings);
    case NORN_IRREGULAR_VERBS:
      return TABLE (verbs);
    case NORN_IRREGULAR_VERB_PREFIXES:
      return TABLE (verb_prefixes);
    default:
      return TABLE (verbs_in_ly);
    }
}

const char *
norn_irregular_form (NornIrregularKind kind, const char *word, size_t length)
{
  NornIrregulars table = norn_irregulars (kind);

  while (table.start < table.end)
    {
      const char *entry = table.start + (table.end - table.start) / 2;
      size_t same = 0;

      while (entry > table.start && entry[-1] != ' ')
        entry--;
      while (same < length && entry[same] == word[same] && entry[same] >= 'a')
        same++;
      if (same == length && entry[same] < 'a')
        return entry + same + (entry[same] == '>');
      if (same < length && (entry[same] < 'a' || (unsigned char) word[same] > entry[same]))
        table.start = entry + strcspn (entry, " ") + 1;
      else
        table.end = entry;
    }
  return NULL;
}
