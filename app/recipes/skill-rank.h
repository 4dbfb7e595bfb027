/* The rank that puts a recipe's skill ahead of a project's own. */
#pragma once

#include "model/document.h"

/* `tier` orders the recipes' skills among themselves, from 1. */
double ms_recipe_skill_rank(MsDocument *document, double tier);
