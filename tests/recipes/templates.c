/* Each recipe on a monster and a player of each template: it acts, or says why it may not. */
#include "fight/duels.h"
#include "recipes/mechanics.h"
#include "store/project.h"

enum { FIGHTS = 40 };

typedef struct {
  const char *name, *monster, *player, *encounter;
} Template;

static const Template TEMPLATES[] = {
    {"action", "ogre", "hero", "lair"},
    {"party", "orc", "fighter", "forest"},
    {"collector", "flarehound", "partner", "tall grass"},
    {"horde", "brute", "survivor", "first night"},
    {"blank", "brute", "hero", "camp"},
};

/* The blank one gets a monster that shoots, so that its player has a reason to walk. */
static MsDocument *load(const char *name) {
  if (g_str_equal(name, "blank"))
    return ms_test_document("breeds", "name|hp|damage|range\nimp|400|5|8\nbrute|300|30",
                            "encounters", "name|pick\ncamp|all", "slots",
                            "encounter|breed\ncamp|imp\ncamp|brute", NULL);
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", "templates", name, NULL);
  MsDocument *document = ms_project_load(path, NULL, NULL);
  g_assert_nonnull(document);
  return document;
}

typedef struct {
  MsListener listener;
  const char *skill; /* that the recipe has listed, if any */
  guint n_casts, n_outranked;
  double sum; /* of when and how hard everyone is hit and healed */
} Tally;

static void hear(MsListener *listener, const MsEvent *event) {
  Tally *tally = (Tally *)listener;
  if (event->kind == MS_EVENT_HIT || event->kind == MS_EVENT_LOSS || event->kind == MS_EVENT_HEAL)
    tally->sum += (event->tick + 1) * (event->hp + 1) + event->amount;
  if (!event->what || g_strcmp0(event->what->name, tally->skill) != 0)
    return;
  tally->n_casts += event->kind == MS_EVENT_CAST;
  tally->n_outranked += event->kind == MS_EVENT_PASS &&
                        (event->reason == MS_SKILL_RANKED || event->reason == MS_SKILL_DRAWN);
}

static void play(MsDocument *document, const MsMatchup *matchup, Tally *tally) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(document, matchup, &error);
  g_assert_no_error(error);
  g_autoptr(MsFight) fight = ms_fight_new(snapshot);
  ms_fight_listen(fight, &tally->listener);
  for (guint i = 0; i < FIGHTS; i++) {
    ms_fight_reset(fight, 1, i);
    g_assert_cmpstr(ms_fight_run(fight)->fault, ==, NULL);
  }
}

/* The monster alone, the encounter, and enough of the monster to bring the player down. */
static Tally play_all(MsDocument *document, const Template *template, const char *skill) {
  Tally tally = {{hear}, skill};
  MsRow monster = ms_test_row(document, "breeds", template->monster);
  MsRow pack[] = {monster, monster, monster, monster, monster};
  MsRow encounter = ms_test_row(document, "encounters", template->encounter);
  play(document, &(MsMatchup){MS_MATCHUP_BREEDS, pack, 1}, &tally);
  play(document, &(MsMatchup){MS_MATCHUP_BREEDS, pack, G_N_ELEMENTS(pack)}, &tally);
  play(document, &(MsMatchup){MS_MATCHUP_ENCOUNTER, &encounter, 1}, &tally);
  return tally;
}

static const char *listed_skill(const MsRecipe *recipe) {
  const MsRecipeRow *last = &g_array_index(recipe->rows, MsRecipeRow, recipe->rows->len - 1);
  return last->table == MS_TABLE_SKILLS ? last->name : NULL;
}

static void try_recipes(const Template *template, const char *table, const char *row) {
  g_autoptr(MsDocument) document = load(template->name);
  g_autoptr(GPtrArray) recipes = ms_recipes_load("en");
  Tally before = play_all(document, template, NULL);
  for (guint i = 0; i < recipes->len; i++) {
    const MsRecipe *recipe = recipes->pdata[i];
    if (!ms_recipe_suits(recipe, ms_document_find_table(document, table)))
      continue;
    const MsTable *skills = ms_document_table(document, MS_TABLE_SKILLS);
    guint n_skills = ms_table_n_rows(skills);
    g_autofree char *told = ms_test_dup_mechanic(document, table, row, recipe->id, "");
    g_assert_false(g_str_has_prefix(told, "refused"));
    ms_assert_problems(document, "");
    const char *skill =
        listed_skill(recipe) ? ms_row_name(skills, ms_table_row(skills, n_skills)) : NULL;
    Tally after = play_all(document, template, skill);
    bool acts = skill ? after.n_casts > 0 : after.sum != before.sum;
    if (after.n_outranked > 0 || (!acts && !strstr(told, "⚠")))
      g_test_fail_printf("%s on %s", recipe->id, row);
    g_test_message("%s on %s: %s, outranked %u times", recipe->id, row,
                   acts                ? "acts"
                   : strstr(told, "⚠") ? "cautioned"
                                       : "idle",
                   after.n_outranked);
    ms_document_undo(document);
  }
}

static void test_template(gconstpointer data) {
  const Template *template = data;
  try_recipes(template, "breeds", template->monster);
  try_recipes(template, "players", template->player);
}

static void test_families_follow(gconstpointer data) {
  const Template *template = data;
  g_autoptr(MsDocument) document = load(template->name);
  for (const char *const *id = (const char *[]){"block", "potion", NULL}; *id; id++) {
    g_autofree char *told = ms_test_dup_mechanic(document, "breeds", "#1", *id, "");
    g_assert_null(strstr(told, "⚠"));
  }
  ms_assert_problems(document, "");
}

static void test_defense_counts(gconstpointer data) {
  const Template *template = data;
  g_autoptr(MsDocument) document = load(template->name);
  double bare = play_all(document, template, NULL).sum;
  ms_test_type(document, "breeds", template->monster, "defense", "3");
  g_assert_cmpfloat(play_all(document, template, NULL).sum, !=, bare);
}

/* An element with no row or column, or with blanks in them, is as neutral as one with 1s. */
static void test_a_new_element_is_neutral(void) {
  const Template *collector = &TEMPLATES[2];
  g_autoptr(MsDocument) document = load(collector->name);
  ms_test_type(document, "breeds", "flarehound", "element", "default");
  double neutral = play_all(document, collector, NULL).sum;
  ms_test_type(document, "breeds", "flarehound", "element", "dark");
  g_assert_cmpfloat(play_all(document, collector, NULL).sum, ==, neutral);
  MsEdit *edit = ms_edit_begin(document, "Add");
  ms_edit_add_column(edit, ms_document_find_table(document, "chart"),
                     &(MsColumnSpec){"dark", MS_TYPE_TEXT});
  g_assert_true(ms_edit_commit(edit, NULL));
  g_assert_cmpfloat(play_all(document, collector, NULL).sum, ==, neutral);
  ms_assert_values(document, "chart", "grass", "||1.25|0.75");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const Template *each = TEMPLATES; each < TEMPLATES + G_N_ELEMENTS(TEMPLATES); each++) {
    g_autofree char *acts = g_strconcat("/recipes/act-in/", each->name, NULL);
    g_autofree char *defense = g_strconcat("/recipes/defense-counts-in/", each->name, NULL);
    g_autofree char *families = g_strconcat("/recipes/families-follow-in/", each->name, NULL);
    g_test_add_data_func(families, each, test_families_follow);
    g_test_add_data_func(acts, each, test_template);
    g_test_add_data_func(defense, each, test_defense_counts);
  }
  g_test_add_func("/recipes/a-new-element-is-neutral", test_a_new_element_is_neutral);
  return g_test_run();
}
