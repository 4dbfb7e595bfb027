/* Giving a skill, a passive, a status or a unit the mechanic that a recipe describes. */
#pragma once

#include "recipes/recipe.h"
#include "sheet/view.h"

/* The row that Add Mechanic means in this view: the one whose effects it shows, or else the
 * cursor's. Its table is NULL where no recipe could go. */
MsPlace ms_view_mechanic_owner(MsView *view);

/* Whether the recipe is for that table's rows, and for the game's timing. */
bool ms_recipe_suits(const MsRecipe *recipe, const MsTable *table);

typedef struct {
  const MsRecipe *recipe;
  MsPlace owner;
  const char *const *values; /* as typed, one for each parameter; NULL gives its default */
} MsMechanic;

/* The table that a parameter names a row of, or NULL. */
MsTable *ms_parameter_table(const MsParameter *parameter, MsDocument *document);

/* Its default for this owner; empty if its table has no row to offer. */
const char *ms_parameter_default(const MsRecipe *recipe, const MsParameter *parameter,
                                 MsPlace owner);

/* Adds the rows under names that are free, and lists them on the owner. A row that an earlier use
 * left with the same cells is shared. Returns, as plain lines, what the owner has gained and any
 * cautions; or NULL, with the edit refused. */
char *ms_edit_add_mechanic(MsEdit *edit, const MsMechanic *mechanic);

/* For a recipe of effects, adds or finds the passive that holds them, and returns its name. No row
 * of the owner's table gets it, and a value may be a rule, such as "=self.crit_rate". */
char *ms_edit_add_mechanic_passive(MsEdit *edit, const MsMechanic *mechanic);

/* The same lines, with the document left as it is. */
char *ms_mechanic_dup_preview(const MsMechanic *mechanic, GError **error);
