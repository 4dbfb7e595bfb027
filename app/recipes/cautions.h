/* What may keep a mechanic from showing in this project's fights. */
#pragma once

#include "model/edit.h"
#include "recipes/recipe.h"

/* Appends a line for each of the recipe's needs that the project does not meet for this owner. */
void ms_caution_of_needs(GString *text, const MsRecipe *recipe, MsPlace owner);

/* Likewise if the unit cannot pay for the row of `skills`. */
void ms_caution_of_cost(GString *text, MsPlace unit, MsRow skill);

/* Likewise if the row of `effects` goes to enemies, who all attack from beyond its radius, or
 * spawns a breed that the recipe cannot. */
void ms_caution_of_effect(GString *text, const MsRecipe *recipe, MsPlace owner, MsRow effect);

/* Likewise if descendants of the list's row lack the row that it has just listed. */
void ms_caution_of_heirs(GString *text, MsPlace list, MsRow listed);
