#include "model/schema.h"

#include "fight/data/vocabulary.h"

#include <glib/gi18n.h>

#define COLUMN(column_name, column_type, ...)                                                      \
  (&(const MsColumnSpec){(column_name), MS_TYPE_##column_type, __VA_ARGS__})
#define COLUMNS(...) ((const MsColumnSpec *const[]){__VA_ARGS__, NULL})

#define WORD(id, word) word "; "
#define WORD_OR_NOT(id, word) word "; not " word "; "

#define SECONDS .unit = N_("seconds"), .unit_in_turns = N_("rounds")
#define UNITS .unit = N_("arena units")
#define DEGREES .unit = N_("degrees")
#define DEGREES_A_SECOND .unit = N_("degrees a second")
#define UNITS_A_SECOND .unit = N_("arena units a second")
#define HIT_POINTS .unit = N_("hit points"), .fractional = true
#define PERCENT .unit = "%"

#define REAL_TIME .timings = MS_IN_REAL_TIME
#define IN_TURNS .timings = MS_IN_TURNS

#define IS_AREA "kind == \"area\""
#define IS_PROJECTILE "kind == \"projectile\""
#define IS_PLACED "kind != \"direct\""
#define HAS_EFFECTS "kind == \"effects\""
#define FIRES "do != \"modify\""

/* A parameter of the kinds of passive named, and one that effects may read. */
#define PARAMETER(kinds)                                                                           \
  .needed = true, .used_if = kinds " or " HAS_EFFECTS, .optional_if = HAS_EFFECTS

/* clang-format off */
#define NAME \
  COLUMN("name", TEXT, .role = MS_ROLE_NAME, \
         .help = N_("What other cells call this row. Renaming it updates them all."))

#define NOTES \
  COLUMN("notes", TEXT, .role = MS_ROLE_NOTES, \
         .help = N_("Your own remarks. They are neither inherited nor exported."))

#define FAMILY \
  COLUMN("parent", REF, .role = MS_ROLE_PARENT, .names_abstract = true, \
         .help = N_("The row that this one takes its blank cells from.")), \
  COLUMN("abstract", BOOL, "false", .role = MS_ROLE_ABSTRACT, \
         .help = N_("An abstract row exists only to be inherited from. It need not be complete, and is neither spawned nor exported."))

#define OWNER(column_name, table, text) \
  COLUMN(column_name, REF, .of = (table), .role = MS_ROLE_OWNER, .needed = true, .help = (text))

#define UNIT(default_behaviour) \
  COLUMN("level", INT, "1", .help = N_("Changes nothing by itself: use it in formulas, such as =level*12 for hp.")), \
  COLUMN("hp", INT, .min = "0", HIT_POINTS, .help = N_("Health at the start of a fight. A unit needs at least 1 to fight.")), \
  COLUMN("mana", NUMBER, "0", .min = "0", .since = 2, .help = N_("What it pays for skills with. It starts full.")), \
  COLUMN("damage", INT, "0", HIT_POINTS, .help = N_("The amount of a basic attack, before the damage rule.")), \
  COLUMN("variance", INT, "0", .min = "0", HIT_POINTS, .help = N_("Each basic attack is damage plus or minus up to this much.")), \
  COLUMN("element", REF, "default", .of = "elements", .help = N_("The element of its basic attacks.")), \
  COLUMN("defense", INT, "0", HIT_POINTS, .help = N_("Taken off each hit by the built-in damage rule.")), \
  COLUMN("accuracy", INT, "100", PERCENT, .help = N_("Its chance to hit, before the defender’s evasion.")), \
  COLUMN("evasion", INT, "0", PERCENT, .help = N_("Taken off an attacker’s accuracy by the built-in hit_chance rule.")), \
  COLUMN("targets", INT, "1", .min = "0", .help = N_("How many of the nearest enemies in range one basic attack hits."), \
         .help_in_turns = N_("How many enemies one basic attack hits.")), \
  COLUMN("speed", NUMBER, "3", .min = "0", UNITS_A_SECOND, .help = N_("How fast it moves."), \
         .unit_in_turns = "", .help_in_turns = N_("The faster unit acts first, unless the game’s initiative says otherwise.")), \
  COLUMN("sight", NUMBER, "100", .min = "0", UNITS, REAL_TIME, .help = N_("How far it sees. It chases the nearest enemy in sight.")), \
  COLUMN("range", NUMBER, "1.5", .min = "0", UNITS, REAL_TIME, .help = N_("The reach of its basic attack, from centre to centre.")), \
  COLUMN("cooldown", NUMBER, "1", .min = "0", SECONDS, REAL_TIME, .help = N_("The time between basic attacks.")), \
  COLUMN("radius", NUMBER, "0.5", .min = "0", UNITS, REAL_TIME, .help = N_("The size of its body, which areas and projectiles must touch.")), \
  COLUMN("image", TEXT, .since = 2, .help = N_("Its picture: a built-in creature, or a PNG, JPEG or SVG file relative to the project.")), \
  COLUMN("color", COLOR, .help = N_("The colour of its built-in creature.")), \
  COLUMN("passives", LIST, .of = "passives", .help = N_("Its passives. To add to the parent’s, type =inherited + \"name\".")), \
  COLUMN("prefer", RULE, .sees = MS_PREFER_SEES, .since = 2, .help = N_("It goes for the enemy for which this is highest, such as =-target.hp_now. When empty, the nearest, or in turns any.")), \
  COLUMN("behaviour", REF, default_behaviour, .of = "behaviours", REAL_TIME, .help = N_("The state machine that drives it."))

/* `version` added the newer of them to the table; 0 if it always had them. */
#define GOALS(version) \
  COLUMN("target_win", BAND, .min = "0", .max = "100", PERCENT, .help = N_("How often the player should win, such as 85..100. Missing it is a warning.")), \
  COLUMN("target_seconds", BAND, .min = "0", SECONDS, .title_in_turns = N_("target_seconds (rounds)"), .help = N_("How long a won fight should take on average, such as 8..12.")), \
  COLUMN("target_hp_lost", BAND, .min = "0", .max = "100", PERCENT, .since = (version), .help = N_("How much of its hp the player should lose on average, such as 20..40.")), \
  COLUMN("target_level", INT, .since = (version), .help = N_("The player’s level in this row’s fights, such as 12, or =level for a breed’s own. When empty, the level in the player’s row.")), \
  COLUMN("target_player", REF, .of = "players", .help = N_("The player that the targets are meant for. When empty, the first one.")), \
  COLUMN("time_limit", NUMBER, "120", .min = "0", SECONDS, .help = N_("A fight that lasts this long is a time-out."))

static const MsTableSpec TABLES[] = {
  [MS_TABLE_BREEDS] = {"breeds", N_("Breeds"), N_("Monsters"),
    N_("The kinds of monster. A blank cell takes its parent’s value."), COLUMNS(
    NAME, FAMILY, UNIT("chaser"),
    COLUMN("exp", INT, "0", .help = N_("The experience that killing one gives.")),
    COLUMN("skills", LIST, .of = "skills", .since = 2, .help = N_("The skills that it chooses from, as a player does.")),
    COLUMN("patterns", LIST, .of = "patterns", REAL_TIME, .help = N_("The attack patterns that it picks from.")),
    GOALS(2), NOTES)},

  [MS_TABLE_PASSIVES] = {"passives", N_("Passives"), N_("Monsters"),
    N_("Effects that a breed or a player always has."), COLUMNS(
    NAME, FAMILY,
    COLUMN("kind", CHOICE, "effects", .of = MS_PASSIVE_KINDS(WORD), .needed = true,
           .help = N_("What it does: its effects, which may read the other cells as owner.percent and so on, or a ready-made kind. A custom passive is your game’s own: exported, but not simulated.")),
    COLUMN("effects", LIST, .of = "effects", .used_if = "kind != \"custom\"", .since = 2,
           .help = N_("The effects that its unit has, in the order that they run.")),
    COLUMN("radius", NUMBER, .min = "0", UNITS, PARAMETER("kind == \"slow_aura\""), REAL_TIME,
           .help = N_("How far the aura reaches, from centre to centre.")),
    COLUMN("percent", NUMBER, PERCENT,
           PARAMETER("kind == \"slow_aura\" or kind == \"resist\" or kind == \"thorns\" or kind == \"enrage\""),
           .help = N_("Speed taken away, damage resisted (negative for a weakness), damage returned, or damage gained when enraged.")),
    COLUMN("element", REF, .of = "elements", PARAMETER("kind == \"resist\""),
           .help = N_("The element that is resisted.")),
    COLUMN("breed", REF, .of = "breeds", PARAMETER("kind == \"spawn_on_death\""),
           .help = N_("The breed that appears where the unit dies.")),
    COLUMN("count", INT, "1", .min = "0", PARAMETER("kind == \"spawn_on_death\""),
           .help = N_("How many appear.")),
    COLUMN("amount", INT, .min = "0", HIT_POINTS, PARAMETER("kind == \"regen\""),
           .help = N_("How much is healed each time, up to full health.")),
    COLUMN("interval", NUMBER, .min = "0", SECONDS, PARAMETER("kind == \"regen\""),
           .positive_if = "kind == \"regen\"", REAL_TIME, .help = N_("The time between heals, or between its effects on tick.")),
    COLUMN("threshold", NUMBER, .min = "0", .max = "100", PERCENT, PARAMETER("kind == \"enrage\""),
           .help = N_("The unit is enraged at or below this share of its hp.")),
    NOTES)},

  [MS_TABLE_ELEMENTS] = {"elements", N_("Elements"), N_("Monsters"),
    N_("The kinds of damage that a passive can resist."), COLUMNS(
    NAME,
    COLUMN("color", COLOR, .help = N_("The colour of this element’s damage in the arena.")),
    NOTES)},

  [MS_TABLE_ITEMS] = {"items", N_("Items"), N_("Monsters"),
    N_("What monsters drop."), COLUMNS(
    NAME, FAMILY,
    COLUMN("value", NUMBER, "0", .help = N_("What one is worth, in your game’s own money.")),
    NOTES), .since = 2},

  [MS_TABLE_DROPS] = {"drops", N_("Drops"), N_("Monsters"),
    N_("What each breed may leave when it is killed in a won fight. Its descendants drop the same."), COLUMNS(
    COLUMN("breed", REF, .of = "breeds", .role = MS_ROLE_OWNER, .needed = true, .names_abstract = true,
           .help = N_("The breed that this drop belongs to. It may be abstract.")),
    COLUMN("item", REF, .of = "items", .needed = true, .help = N_("The item that drops.")),
    COLUMN("chance", NUMBER, "100", .min = "0", .max = "100", PERCENT, .needed = true, .help = N_("How often it drops, drawn for each kill apart from the other drops.")),
    COLUMN("count", ROLL, "1", .min = "0", .needed = true, .help = N_("How many drop."))), .since = 2},

  [MS_TABLE_ENCOUNTERS] = {"encounters", N_("Encounters"), N_("World"),
    N_("Where monsters are met. Each encounter has slots that say which ones."), COLUMNS(
    NAME,
    COLUMN("area", TEXT, .help = N_("The part of your world that it belongs to.")),
    COLUMN("method", TEXT, .help = N_("How it is met: grass, water, a boss room.")),
    COLUMN("rate", NUMBER, .min = "0", .help = N_("How often it triggers, in your game’s own unit.")),
    COLUMN("pick", CHOICE, "one", .of = "one; all", .needed = true,
           .help = N_("Whether one slot is drawn by weight, or all of them spawn.")),
    COLUMN("total", NUMBER, "100", .min = "0", .used_if = "pick == \"one\"",
           .help = N_("What the slots’ weights must add up to. Type =none for free weights.")),
    COLUMN("arena", REF, .of = "arenas", REAL_TIME, .help = N_("Where the fight happens. When empty, 48 by 48 from above.")),
    COLUMN("downtime", NUMBER, "0", .min = "0", .unit = N_("seconds"), .since = 2, .help = N_("The time between its fights, which counts in every figure a minute.")),
    GOALS(2), NOTES)},

  [MS_TABLE_SLOTS] = {"slots", N_("Slots"), N_("World"),
    N_("The monsters of each encounter. A column named like one of the breeds’ replaces that value."), COLUMNS(
    OWNER("encounter", "encounters", N_("The encounter that this slot belongs to.")),
    COLUMN("breed", REF, .of = "breeds", .needed = true, .help = N_("The breed that spawns.")),
    COLUMN("weight", NUMBER, .min = "0", .used_if = "encounter.pick == \"one\"", .help = N_("Its share of the draws, when the encounter picks one slot.")),
    COLUMN("level", ROLL, .help = N_("Rolled for each monster, whose formulas are then recomputed. When empty, the breed’s level.")),
    COLUMN("count", ROLL, "1", .min = "0", .needed = true, .help = N_("How many spawn.")),
    COLUMN("distance", ROLL, "8..16", .min = "0", UNITS, .needed = true, REAL_TIME, .help = N_("How far from the player each one starts.")),
    COLUMN("wave", INT, "1", .min = "1", .needed = true, .since = 2, .help = N_("When all slots spawn, a wave begins once every monster of the one before has come and died.")),
    COLUMN("time", NUMBER, "0", .min = "0", SECONDS, .needed = true, .since = 2, .help = N_("When its first monster comes, from the start of its wave.")),
    COLUMN("interval", NUMBER, "0", .min = "0", SECONDS, .needed = true, .since = 2, .help = N_("The time between its monsters.")),
    COLUMN("hp_scale", NUMBER, "1", .min = "0", .needed = true, .help = N_("Multiplies the monster’s hp.")),
    COLUMN("damage_scale", NUMBER, "1", .min = "0", .needed = true, .help = N_("Multiplies the monster’s damage.")))},

  [MS_TABLE_RUNS] = {"runs", N_("Runs"), N_("World"),
    N_("Dungeons: fights one after another, with wounds, mana and experience carried over. Each run has stages."), COLUMNS(
    NAME, GOALS(0), NOTES), .since = 2},

  [MS_TABLE_STAGES] = {"stages", N_("Stages"), N_("World"),
    N_("The encounters of each run, in the order that they are fought."), COLUMNS(
    OWNER("run", "runs", N_("The run that this stage belongs to.")),
    COLUMN("encounter", REF, .of = "encounters", .needed = true, .help = N_("The encounter that is fought.")),
    COLUMN("count", INT, "1", .min = "0", .needed = true, .help = N_("How many times it is fought.")),
    COLUMN("rest", NUMBER, "0", .min = "0", .max = "100", PERCENT, .needed = true,
           .help = N_("The share of full hp and mana that the living get back after each of its fights. 100 also revives the fallen and restores uses."))), .since = 2},

  [MS_TABLE_ARENAS] = {"arenas", N_("Arenas"), N_("World"),
    N_("The places where encounters are fought."), COLUMNS(
    NAME,
    COLUMN("view", CHOICE, "top", .of = "top; side", .needed = true, .help = N_("From above, or from the side with gravity.")),
    COLUMN("width", NUMBER, "48", .min = "1", UNITS, .needed = true, .help = N_("From the left edge to the right. The player starts in the middle.")),
    COLUMN("height", NUMBER, "48", .min = "1", UNITS, .needed = true, .help = N_("From the bottom edge to the top.")),
    COLUMN("ground", CHOICE, "grass", .of = MS_GROUNDS(WORD), .needed = true, .since = 2, .help = N_("How it is drawn. This changes no result.")),
    NOTES), REAL_TIME},

  [MS_TABLE_WALLS] = {"walls", N_("Walls"), N_("World"),
    N_("What units must climb in a side-view arena."), COLUMNS(
    OWNER("arena", "arenas", N_("The arena that this wall stands in.")),
    COLUMN("x", NUMBER, UNITS, .needed = true, .help = N_("Where it stands, from the middle of the arena.")),
    COLUMN("height", NUMBER, .min = "0", UNITS, .needed = true, .help = N_("How high it is."))), REAL_TIME},

  [MS_TABLE_SKILLS] = {"skills", N_("Skills"), N_("Attacks"),
    N_("What units and patterns cast: attacks, heals and spells."), COLUMNS(
    NAME, FAMILY,
    COLUMN("kind", CHOICE, "direct", .of = MS_SKILL_KINDS(WORD), .needed = true,
           .help = N_("An area that hits where it falls, projectiles that fly, or a skill that lands directly on its targets.")),
    COLUMN("target", CHOICE, "enemy", .of = MS_SKILL_TARGETS(WORD), .needed = true, .since = 2,
           .help = N_("Whom it is used on. An ally may be the user, and a fallen ally is revived by healing.")),
    COLUMN("targets", INT, "1", .min = "1", .needed = true, .since = 2, .help = N_("How many units it is used on.")),
    COLUMN("range", NUMBER, "100", .min = "0", UNITS, .needed = true, REAL_TIME, .since = 2, .help = N_("How near a target must be, from centre to centre.")),
    COLUMN("deals", CHOICE, "=if(target == \"enemy\", \"damage\", \"healing\")", .of = MS_SKILL_DEALS(WORD), .needed = true, .since = 2,
           .help = N_("What its amount does to a target. With nothing, only its effects act.")),
    COLUMN("damage", INT, "0", HIT_POINTS, .help = N_("The fixed part of each hit.")),
    COLUMN("scale", NUMBER, "0", .help = N_("Each hit adds this many times the caster’s damage.")),
    COLUMN("amount", RULE, .sees = MS_SKILL_SEES, .since = 2,
           .help = N_("Each hit or heal, in place of damage and scale, such as =self.damage*2 - target.defense.")),
    COLUMN("hits", RULE, "1", .sees = MS_SKILL_SEES, .needed = true, .since = 2, .help = N_("How many times a direct skill lands on each target.")),
    COLUMN("element", REF, "default", .of = "elements", .help = N_("The element of its hits.")),
    COLUMN("effects", LIST, .of = "effects", .since = 2, .help = N_("What else it does, on use, before_hit, hit or kill.")),
    COLUMN("cost", NUMBER, "0", .min = "0", .since = 2, .help = N_("The mana that each use takes.")),
    COLUMN("uses", INT, .min = "0", .since = 2, .help = N_("How often it can be used in a fight. When empty, without limit.")),
    COLUMN("when", RULE, .sees = MS_SKILL_SEES, .since = 2,
           .help = N_("It is used only on a target for which this holds, such as =target.hp_now < target.hp/2.")),
    COLUMN("prefer", RULE, .sees = MS_PREFER_SEES, .since = 2,
           .help = N_("It goes to the targets for which this is highest. When empty, an enemy is chosen by the unit’s own prefer.")),
    COLUMN("rank", RULE, "0", .sees = MS_PREFER_SEES, .needed = true, .since = 2,
           .help = N_("The usable skill of the highest rank comes first, and of equals the one listed first. =expected plays the strongest.")),
    COLUMN("weight", RULE, .sees = MS_WEIGHT_SEES, .since = 2,
           .help = N_("If the skill that comes first has a weight, one is drawn by weight among all the usable ones.")),
    COLUMN("cooldown", NUMBER, "0", .min = "0", .unit = N_("seconds"), .help = N_("The time until it can be cast again."),
           .unit_in_turns = N_("turns"), .help_in_turns = N_("How many of its user’s turns pass until it can be used again.")),
    COLUMN("warning", NUMBER, "0", .min = "0", SECONDS, .help = N_("How long it shows before it can hit.")),
    COLUMN("duration", NUMBER, "0", .min = "0", SECONDS, .needed = true, .used_if = IS_PLACED, .positive_if = IS_PROJECTILE, REAL_TIME,
           .help = N_("How long an area lingers, or a projectile flies.")),
    COLUMN("radius", NUMBER, .min = "0", UNITS, .needed = true, .used_if = IS_PROJECTILE " or (" IS_AREA " and shape != \"rectangle\")", REAL_TIME,
           .help = N_("The size of a circle, a sector or a projectile.")),
    COLUMN("shape", CHOICE, "circle", .of = MS_SHAPES(WORD), .needed = true, .used_if = IS_AREA, REAL_TIME,
           .help = N_("The outline of the area.")),
    COLUMN("length", NUMBER, .min = "0", UNITS, .needed = true, .used_if = IS_AREA " and shape == \"rectangle\"", REAL_TIME,
           .help = N_("How far the rectangle runs from its anchor, along the aim.")),
    COLUMN("width", NUMBER, .min = "0", UNITS, .needed = true, .used_if = IS_AREA " and shape == \"rectangle\"", REAL_TIME,
           .help = N_("How wide the rectangle is, across the aim.")),
    COLUMN("arc", NUMBER, .min = "0", .max = "360", DEGREES, .needed = true, .used_if = IS_AREA " and shape == \"sector\"", REAL_TIME,
           .help = N_("The full angle of the sector.")),
    COLUMN("spin", NUMBER, DEGREES_A_SECOND, .used_if = IS_AREA, REAL_TIME, .help = N_("How fast the area turns while it lingers.")),
    COLUMN("interval", NUMBER, .min = "0", SECONDS, .needed = true, .used_if = IS_AREA " and duration > 0",
           .positive_if = IS_AREA " and duration > 0", REAL_TIME, .help = N_("The time between the hits of a lingering area.")),
    COLUMN("speed", NUMBER, .min = "0", UNITS_A_SECOND, .needed = true, .used_if = IS_PROJECTILE, REAL_TIME,
           .help = N_("How fast the projectiles fly.")),
    COLUMN("count", INT, "1", .min = "1", .needed = true, .used_if = IS_PROJECTILE, REAL_TIME, .help = N_("How many projectiles one cast fires.")),
    COLUMN("spread", NUMBER, DEGREES, .used_if = IS_PROJECTILE, REAL_TIME, .help = N_("The angle between neighbouring projectiles.")),
    COLUMN("homing", NUMBER, .min = "0", DEGREES_A_SECOND, .used_if = IS_PROJECTILE, REAL_TIME,
           .help = N_("How fast a projectile turns toward its target.")),
    COLUMN("jumpable", BOOL, "false", REAL_TIME, .help = N_("Whether a player in the air is safe from it.")),
    COLUMN("parryable", BOOL, "false", REAL_TIME, .help = N_("Whether a parry stops it.")),
    COLUMN("color", COLOR, .help = N_("Its colour in the arena.")),
    NOTES)},

  [MS_TABLE_PATTERNS] = {"patterns", N_("Patterns"), N_("Attacks"),
    N_("Timed sequences of skills. Each pattern has steps."), COLUMNS(
    NAME,
    COLUMN("weight", NUMBER, "1", .min = "0", .help = N_("How often it is picked, against the monster’s other patterns.")),
    COLUMN("range", NUMBER, "100", .min = "0", UNITS, .help = N_("It is picked only when the player is this near.")),
    COLUMN("when", RULE, .sees = MS_PATTERN_SEES, .since = 2, .help = N_("It is picked only while this holds, such as =self.hp_now < self.hp/2.")),
    COLUMN("recovery", NUMBER, "1", .min = "0", SECONDS, .help = N_("The pause after its last step.")),
    COLUMN("cooldown", NUMBER, "0", .min = "0", SECONDS, .help = N_("The time from its end until it can be picked again.")),
    COLUMN("ignore_cooldown", BOOL, "false", .help = N_("Whether steps fire even while their skill is cooling down.")),
    COLUMN("moves", BOOL, "false", .help = N_("Whether the monster keeps moving and attacking meanwhile.")),
    NOTES), REAL_TIME},

  [MS_TABLE_STEPS] = {"steps", N_("Steps"), N_("Attacks"),
    N_("When and where each pattern casts its skills."), COLUMNS(
    OWNER("pattern", "patterns", N_("The pattern that this step belongs to.")),
    COLUMN("time", NUMBER, "0", .min = "0", SECONDS, .needed = true, .help = N_("When it fires, from the start of the pattern.")),
    COLUMN("skill", REF, .of = "skills", .needed = true, .help = N_("The skill that is cast.")),
    COLUMN("anchor", CHOICE, "caster", .of = MS_ANCHORS(WORD), .needed = true, .help = N_("The point that the skill is placed from.")),
    COLUMN("x", NUMBER, UNITS, .help = N_("Its offset from the anchor, along the arena’s x axis.")),
    COLUMN("y", NUMBER, UNITS, .help = N_("Its offset from the anchor, along the arena’s y axis.")),
    COLUMN("random_x", NUMBER, .min = "0", UNITS, .help = N_("It falls up to this far to either side of x.")),
    COLUMN("random_y", NUMBER, .min = "0", UNITS, .help = N_("It falls up to this far to either side of y.")),
    COLUMN("ratio", NUMBER, "0.5", .needed = true, .used_if = "anchor == \"between\"", .help = N_("0 is at the caster, and 1 at the target.")),
    COLUMN("index", INT, .min = "1", .needed = true, .used_if = "anchor == \"step\" or anchor == \"previous\"",
           .help = N_("For the anchor “step”, which of the pattern’s steps, from 1. For “previous”, how many steps back.")),
    COLUMN("aim", CHOICE, "target", .of = "target; world", .needed = true, .help = N_("From the caster to the target, or along the arena’s x axis.")),
    COLUMN("angle", NUMBER, DEGREES, .help = N_("Turns the aim."))), REAL_TIME},

  [MS_TABLE_STATUSES] = {"statuses", N_("Statuses"), N_("Attacks"),
    N_("What stays on a unit for a while: a poison, a stun, a shield, a stat stage."), COLUMNS(
    NAME, FAMILY,
    COLUMN("duration", RULE, .sees = MS_DURATION_SEES, SECONDS, .help = N_("How long it lasts, with self as its bearer. When empty, the whole fight.")),
    COLUMN("interval", NUMBER, .min = "0", SECONDS, REAL_TIME, .help = N_("The time between its effects on tick.")),
    COLUMN("max_stacks", INT, "1", .min = "0", .needed = true, .help = N_("The most stacks that a unit can have.")),
    COLUMN("min_stacks", INT, "0", .needed = true, .help = N_("The fewest. It ends at 0 stacks, and a stat stage may go below that.")),
    COLUMN("again", CHOICE, "refresh", .of = MS_REAPPLICATIONS(WORD), .needed = true,
           .help = N_("Applying it again adds stacks, and starts its time anew, keeps the longer time, or adds the two. With ignore, nothing happens.")),
    COLUMN("group", TEXT, .help = N_("It cannot be applied while the unit has another status of the same group.")),
    COLUMN("blocks", LIST, .words = MS_BLOCKS(WORD), .help = N_("What its bearer cannot do.")),
    COLUMN("counts", CHOICE, "turn_end", .of = MS_MOMENTS(WORD), .needed = true, IN_TURNS, .help = N_("When it ticks and its time drops by one.")),
    COLUMN("expires", CHOICE, "=counts", .of = MS_MOMENTS(WORD), .needed = true, IN_TURNS, .help = N_("When it goes, once its time is up.")),
    COLUMN("effects", LIST, .of = "effects", .help = N_("The effects that its bearer has, in the order that they run.")),
    COLUMN("color", COLOR, .help = N_("Its colour in the arena.")),
    NOTES), .since = 2},

  [MS_TABLE_EFFECTS] = {"effects", N_("Effects"), N_("Attacks"),
    N_("What skills, passives and statuses do. One row can serve many of them."), COLUMNS(
    NAME, FAMILY,
    COLUMN("on", CHOICE, "hit", .of = MS_TRIGGERS(WORD), .needed = true, .used_if = FIRES, .help = N_("The event that fires it.")),
    COLUMN("when", RULE, .sees = MS_EFFECT_SEES, .used_if = FIRES, .help = N_("It runs only if this holds.")),
    COLUMN("chance", RULE, "100", .sees = MS_EFFECT_SEES, PERCENT, .needed = true, .used_if = FIRES, .help = N_("How often it runs, drawn for each unit.")),
    COLUMN("to", CHOICE, .of = MS_RECIPIENTS(WORD),
           .help = N_("Whom it acts on. When empty, the target if the event has one, and else self. Allies include self.")),
    COLUMN("radius", NUMBER, .min = "0", UNITS, REAL_TIME, .help = N_("It reaches only units this near to self. When empty, any.")),
    COLUMN("do", CHOICE, .of = MS_EFFECT_KINDS(WORD), .needed = true, .help = N_("What it does. A modify lasts while its owner is there, and needs no event.")),
    COLUMN("amount", RULE, .sees = MS_EFFECT_SEES, .needed = true,
           .used_if = "do != \"remove\" and do != \"absorb\" and do != \"cancel\" and do != \"cast\"",
           .optional_if = "do == \"apply\" or do == \"spawn\"",
           .help = N_("The damage, healing, change or distance; the stacks applied or units spawned, 1 when empty; or what a modified column or an adjusted hit becomes, such as =value*1.5.")),
    COLUMN("stat", TEXT, .needed = true, .used_if = "do == \"change\" or do == \"modify\"",
           .help = N_("For a change, hp_now or mana_now. For a modify, a number column of the unit, or prefer.")),
    COLUMN("status", REF, .of = "statuses", .needed = true, .used_if = "do == \"apply\" or do == \"remove\"",
           .help = N_("The status that is applied or removed.")),
    COLUMN("element", REF, "default", .of = "elements", .used_if = "do == \"damage\" or do == \"heal\"", .help = N_("The element of its hit.")),
    COLUMN("breed", REF, .of = "breeds", .needed = true, .used_if = "do == \"spawn\"", .help = N_("The breed that joins self’s side.")),
    COLUMN("skill", REF, .of = "skills", .needed = true, .used_if = "do == \"cast\"", .help = N_("The skill that self uses, for free.")),
    NOTES), .since = 2},

  [MS_TABLE_PLAYERS] = {"players", N_("Players"), N_("Player"),
    N_("Who the monsters are measured against."), COLUMNS(
    NAME, FAMILY,
    COLUMN("members", LIST, .of = "players", .since = 2, .help = N_("Makes this row a party of up to 32 players, who fight in its place. A level typed here is every member’s.")),
    COLUMN("breed", REF, .of = "breeds", .since = 2, .help = N_("Makes this player a unit of that breed. Cells typed on this row or its ancestors replace the breed’s.")),
    UNIT("fighter"),
    COLUMN("next_exp", INT, .min = "1", .since = 2, .help = N_("The experience that it takes to leave this level, such as =level*100. When empty, it gains no levels.")),
    COLUMN("skills", LIST, .of = "skills", .help = N_("The skills that it chooses from: the first usable one, unless they have ranks or weights.")),
    COLUMN("reaction", ROLL, "200..480", .min = "0", .unit = N_("milliseconds"), REAL_TIME, .help = N_("How long it takes to notice a hazard, rolled for each one.")),
    COLUMN("flee_hp", NUMBER, "0", .min = "0", .max = "100", PERCENT, REAL_TIME, .help = N_("The fact low_hp holds below this share of its hp.")),
    COLUMN("jump", NUMBER, "0", .min = "0", SECONDS, REAL_TIME, .help = N_("Its time in the air. With 0 it cannot jump.")),
    COLUMN("parry", NUMBER, "0", .min = "0", SECONDS, REAL_TIME, .help = N_("How long a parry lasts. With 0 it cannot parry.")),
    COLUMN("action_delay", NUMBER, "0.5", .min = "0", SECONDS, REAL_TIME, .help = N_("The least time between jumps and parries.")),
    NOTES)},

  [MS_TABLE_BEHAVIOURS] = {"behaviours", N_("Behaviours"), N_("Logic"),
    N_("The state machines of monsters and players. Each behaviour has transitions."), COLUMNS(
    NAME,
    COLUMN("start", CHOICE, "idle", .of = MS_STATES(WORD), .needed = true, .help = N_("The state that a unit starts in.")),
    NOTES), REAL_TIME},

  [MS_TABLE_TRANSITIONS] = {"transitions", N_("Transitions"), N_("Logic"),
    N_("When a unit changes state. The first row that matches fires."), COLUMNS(
    OWNER("behaviour", "behaviours", N_("The behaviour that this transition belongs to.")),
    COLUMN("from", CHOICE, .of = MS_STATES(WORD) "any", .needed = true, .help = N_("The state that it leaves, or any.")),
    COLUMN("when", LIST, .words = MS_FACTS(WORD_OR_NOT), .help = N_("The facts that must all hold, each with or without “not”.")),
    COLUMN("to", CHOICE, .of = MS_STATES(WORD) "back", .needed = true, .help = N_("The state that it enters, or back to the one remembered.")),
    COLUMN("push", BOOL, "false", .help = N_("Whether the state left is remembered, for “back”."))), REAL_TIME},

  [MS_TABLE_RULES] = {"rules", N_("Rules"), N_("Logic"),
    N_("The formulas that every hit and heal goes through, and your own, which any rule can read by name."), COLUMNS(
    NAME,
    COLUMN("formula", RULE, .sees = MS_RULES_TABLE_SEES, .needed = true,
           .help = N_("It sees amount, element, the other rules, and every column of attacker, defender and skill, as in defender.defense.")),
    NOTES)},

  [MS_TABLE_GAME] = {"game", N_("Game"), N_("Logic"),
    N_("What holds for the whole game. It has one row."), COLUMNS(
    COLUMN("timing", CHOICE, "real_time", .of = MS_TIMINGS(WORD), .needed = true,
           .help = N_("How time passes: in seconds; in rounds, where all choose and then act; in turns, where each chooses as it acts; or by gauges that fill.")),
    COLUMN("initiative", RULE, "=self.speed", .sees = MS_INITIATIVE_SEES, .needed = true, IN_TURNS,
           .help = N_("The unit for which this is highest acts first in a round. With gauges, it is how fast one fills.")),
    COLUMN("round_seconds", NUMBER, "6", .min = "0.1", .max = "86400", .unit = N_("seconds"), .needed = true, IN_TURNS,
           .help = N_("How long a round takes to play. It turns rounds into minutes, as in exp a minute, and changes no fight.")),
    COLUMN("ties", CHOICE, "luck", .of = "luck; players", .needed = true,
           .help = N_("Which side goes first when both act at the same moment: one drawn for each fight, or always the players.")),
    COLUMN("fractions", BOOL, "false", .no_formula = true,
           .help = N_("Whether hit points and damage may be any number, such as 0.4 or 1e30. No hit is then rounded.")),
    COLUMN("csharp_namespace", TEXT, "Monstersheet", .no_formula = true, .since = 2,
           .help = N_("The namespace of the C# code that the exports for Unity write, such as MyGame.Data."))),
    .one_row = true, .since = 2},

  [MS_TABLE_EXPORTS] = {"exports", N_("Exports"), N_("Logic"),
    N_("Export presets. Each row is one file, in the shape that your game reads."), COLUMNS(
    COLUMN("name", TEXT, .role = MS_ROLE_NAME, .help = N_("The file’s name, without its ending. Two presets may each have a file of one name.")),
    COLUMN("preset", TEXT, .needed = true, .no_formula = true, .help = N_("The preset that writes this file, such as client or server.")),
    COLUMN("table", TEXT, .needed = true, .no_formula = true, .help = N_("The table that its rows come from.")),
    COLUMN("columns", TEXT, .no_formula = true,
           .help = N_("Its columns in order, each a name or Header=formula, such as Key=name; hp; Half=hp/2. When empty, all of them.")),
    COLUMN("where", TEXT, .no_formula = true, .help = N_("Only the rows for which this holds are written, such as =level > 5.")),
    NOTES), .since = 2},

  [MS_TABLE_USER] = {NULL, NULL, N_("Your Tables"),
    N_("A table of your own. Formulas read it with lookup(). Its rows need no names, unless one has a name."), COLUMNS(NAME, FAMILY, NOTES)},
};
/* clang-format on */

const MsTableSpec *ms_schema_table(MsTableKind kind) {
  return &TABLES[kind];
}

const MsColumnSpec *ms_schema_colors_column(void) {
  static const MsColumnSpec colors = {"cell_colors", MS_TYPE_TEXT, .role = MS_ROLE_COLORS};
  return &colors;
}
