/* Prints docs/recipes.md from the recipes. Given that file instead, checks that it is current. */
#include "page.h"
#include "recipes/mechanic.h"
#include "support/sheets.h"

static const char introduction[] =
    "# Recipes\n\n"
    "<!-- Generated: build/tests/docs/recipes-page > docs/recipes.md -->\n\n"
    "Select a breed, a player, a skill, a passive or a status, and choose **Add Mechanic…**\n"
    "(Ctrl+Shift+K). Type to search, press Enter to reach the parameters, and Enter again to add it,\n"
    "as one undo step. The command line does the same, and `mechanic --list` names the recipes:\n\n"
    "```sh\n"
    "monstersheet-cli import data/examples/emberwood -o forest.monstersheet\n"
    "monstersheet-cli mechanic forest.monstersheet poison --table breeds --row slime --set chance=50\n"
    "```\n\n"
    "The search also knows other words for each mechanic, in English and Korean: `drain` finds Lifesteal,\n"
    "and `dot` finds Poison, Stacking bleed and Burn.\n\n"
    "A recipe adds ordinary rows, which you can then change: see [Effects](effects.md).\n\n"
    "- A unit gets a passive or a skill. A skill, a passive or a status gets the effects themselves.\n"
    "- A child's list gets `=inherited + \"name\"`, and that of a player with a breed `=breed.skills + \"name\"`,\n"
    "  so both go on following. A descendant with a typed list of its own is left out, and a caution names it.\n"
    "- A skill gets a `rank` 1 to 3 above your highest, so it comes first whenever it is usable. If a skill is\n"
    "  ranked by a formula by then, such as `=expected`, it gets a round number of at least 100 times the largest `hp`.\n"
    "  Of several, a resurrection leads, and then a heal or a potion.\n"
    "- A line that begins with ⚠ says why the mechanic would not show yet, such as a `defense` that no rule reads.\n"
    "- A row that an earlier use left with the same cells is shared. Otherwise a name that is taken\n"
    "  gets a number, and `poison` and `poison 2` are then two statuses that do not replace each other.\n"
    "- A `damage`, `tick_damage`, `healing` or `mana` may be a [rule](effects.md#what-a-rule-sees), to keep up with levels:\n"
    "  `=self.hp/3` for a potion, or `=source.damage/2` for a poison.\n"
    "- In a game of turns, times count rounds, and a radius plays no part.\n"
    "- The rows are named in the program's language.\n\n"
    "Each recipe below is shown as it comes on a unit, with its defaults.\n";

static void append_recipe(GString *page, const MsRecipe *recipe, MsPlace unit) {
  g_string_append_printf(
      page, "\n## %s\n\n%s\n\n`%s`, for %s%s.", recipe->title, recipe->about, recipe->id,
      recipe->owners & MS_RECIPE_FOR_SKILLS     ? "a unit, a skill, a passive or a status"
      : recipe->owners & MS_RECIPE_FOR_PASSIVES ? "a unit, a passive or a status"
                                                : "a unit",
      recipe->timings == MS_IN_REAL_TIME ? ", in real time only" : "");
  g_string_append(page, "\n\n| Parameter | Meaning | Default |\n|---|---|---|\n");
  for (guint i = 0; i < recipe->parameters->len; i++) {
    const MsParameter *parameter = &g_array_index(recipe->parameters, MsParameter, i);
    g_autofree char *label = ms_parameter_dup_label(parameter, true);
    g_string_append_printf(page, "| `%s` | %s | %s |\n", parameter->name, label,
                           *parameter->default_text ? parameter->default_text
                           : recipe->needs & MS_NEEDS_WEAKER_SPAWN
                               ? "The strongest with less hp; a child or the parent first"
                               : "The first other row");
  }
  g_autofree char *preview = ms_mechanic_dup_preview(&(MsMechanic){recipe, unit}, NULL);
  g_auto(GStrv) before_cautions = g_strsplit(preview, "\n\n", 2);
  g_string_append_printf(page, "\n```text\n%s\n```\n", before_cautions[0]);
}

int main(int argc, char **argv) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nboss|9\nimp|9", NULL);
  MsPlace unit = {ms_document_table(document, MS_TABLE_BREEDS), NULL, 0};
  g_autoptr(GPtrArray) recipes = ms_recipes_load("en");
  g_autoptr(GString) page = g_string_new(introduction);
  for (guint i = 0; i < recipes->len; i++)
    append_recipe(page, recipes->pdata[i], unit);
  return ms_page_print_or_check(page->str, argc, argv);
}
