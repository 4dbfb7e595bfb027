/* Ready-made mechanics, as data/recipes/recipes.ini describes them. */
#pragma once

#include "base/pool.h"
#include "model/document.h"

typedef enum { MS_PARAMETER_PLAIN, MS_PARAMETER_PERCENT, MS_PARAMETER_TIME } MsParameterUnit;

typedef struct {
  const char *name, *title;
  const char *default_text; /* empty where it depends on the project */
  const char *table;        /* of the row that it names; NULL for a number */
  MsParameterUnit unit;
  double min, max;
  bool whole;
  bool takes_rule; /* a formula may stand for the number */
  MsTimingUse timings;
} MsParameter;

typedef struct {
  const char *column, *text; /* "{name}" in the text is filled in, as the file's head explains */
} MsRecipeCell;

typedef struct {
  MsTableKind table;
  const char *key;  /* what the recipe's other rows call it */
  const char *name; /* what the project will, if that is free */
  GArray *cells;    /* MsRecipeCell */
  bool is_listed;   /* on the row that gets the mechanic */
} MsRecipeRow;

typedef enum {
  MS_RECIPE_FOR_SKILLS = 1 << 0,
  MS_RECIPE_FOR_PASSIVES = 1 << 1, /* and statuses */
  MS_RECIPE_FOR_UNITS = 1 << 2,
} MsRecipeOwners;

/* What a mechanic cannot show without. */
typedef enum {
  MS_NEEDS_DEFENSE = 1 << 0,
  MS_NEEDS_CASTERS = 1 << 1,
  MS_NEEDS_MANA = 1 << 2,
  MS_NEEDS_ALLIES = 1 << 3,
  MS_NEEDS_SURVIVORS = 1 << 4,
  MS_NEEDS_WEAKER_SPAWN = 1 << 5,
} MsRecipeNeeds;

typedef struct {
  const char *id, *title, *about;
  const char *keywords;     /* of every language, as words with spaces between */
  const char *passive_name; /* holds its effects on a unit */
  const char *interval;     /* that its effects need of their owner; may be NULL */
  MsRecipeOwners owners;
  MsRecipeNeeds needs;
  MsTimingUse timings;
  GArray *parameters; /* MsParameter */
  GArray *rows;       /* MsRecipeRow, each after those that it names */
  MsPool *texts;
} MsRecipe;

/* Every MsRecipe, in a language such as "ko", or for NULL in the user's. */
GPtrArray *ms_recipes_load(const char *language);

/* By id or title; NULL if there is none. */
const MsRecipe *ms_recipes_find(const GPtrArray *recipes, const char *name);

typedef enum {
  MS_RECIPE_UNLIKE,
  MS_RECIPE_ABOUT_MATCHES,
  MS_RECIPE_KEYWORD_MATCHES,
  MS_RECIPE_TITLE_MATCHES
} MsRecipeMatch;

/* The least telling place in which a word of the query is found. A query without words matches
 * every title. */
MsRecipeMatch ms_recipe_match(const MsRecipe *recipe, const char *query);

/* Its title with its unit: "Duration (rounds)". */
char *ms_parameter_dup_label(const MsParameter *parameter, bool real_time);
