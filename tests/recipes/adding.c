/* What adding a mechanic does to the sheets. */
#include "recipes/mechanics.h"

static MsDocument *new_game(void) {
  return ms_test_document("breeds", "name|parent|hp|passives\nslime||9\nbat||9|old\nkid|bat",
                          "players", "name|hp|breed|members\np|9\ntamed||bat\nparty|||p; tamed",
                          "passives", "name|kind\nold\nown|custom", "skills", "name\nzap",
                          "statuses", "name\nmark", NULL);
}

static void add_everywhere(const char *language, const char *timing) {
  static const char *const OWNERS[][2] = {{"breeds", "slime"},
                                          {"players", "p"},
                                          {"passives", "old"},
                                          {"skills", "zap"},
                                          {"statuses", "mark"}};
  g_autoptr(GPtrArray) recipes = ms_recipes_load(language);
  g_autoptr(MsDocument) document = new_game();
  ms_test_type(document, "game", "#1", "timing", timing);
  guint64 before = ms_document_state(document);
  for (guint i = 0; i < recipes->len * G_N_ELEMENTS(OWNERS); i++) {
    const char *const *names = OWNERS[i % G_N_ELEMENTS(OWNERS)];
    MsMechanic mechanic = {recipes->pdata[i / G_N_ELEMENTS(OWNERS)],
                           {ms_document_find_table(document, names[0]), NULL,
                            ms_test_row(document, names[0], names[1])}};
    g_autofree char *preview = ms_mechanic_dup_preview(&mechanic, NULL);
    g_assert_cmpuint(ms_document_state(document), ==, before);
    g_assert_cmpint(preview != NULL, ==, ms_recipe_suits(mechanic.recipe, mechanic.owner.table));
    if (!preview)
      continue;
    g_assert_null(strchr(preview, '?'));
    MsEdit *edit = ms_edit_begin(document, "Add Mechanic");
    ms_assert_dup(ms_edit_add_mechanic(edit, &mechanic), preview);
    g_assert_true(ms_edit_commit(edit, NULL));
    ms_assert_problems(document, "");
    ms_document_undo(document);
    g_assert_cmpuint(ms_document_state(document), ==, before);
  }
}

static void test_each_is_sound_and_one_step(void) {
  add_everywhere("en", "real_time");
  add_everywhere("ko", "real_time");
  add_everywhere("en", "rounds");
}

static void test_all_is_in_korean(void) {
  g_autoptr(GPtrArray) recipes = ms_recipes_load("ko");
  g_assert_cmpuint(recipes->len, >=, 25);
  for (guint i = 0; i < recipes->len; i++) {
    const MsRecipe *recipe = recipes->pdata[i];
    g_assert_false(g_str_is_ascii(recipe->title) || g_str_is_ascii(recipe->about));
    g_assert_false((recipe->owners & MS_RECIPE_FOR_PASSIVES) &&
                   g_str_is_ascii(recipe->passive_name));
    for (guint p = 0; p < recipe->parameters->len; p++)
      g_assert_false(g_str_is_ascii(g_array_index(recipe->parameters, MsParameter, p).title));
    for (guint r = 0; r < recipe->rows->len; r++)
      g_assert_false(g_str_is_ascii(g_array_index(recipe->rows, MsRecipeRow, r).name));
  }
  const MsRecipe *stun = ms_recipes_find(recipes, "기절");
  g_assert_cmpint(ms_recipe_match(stun, "STU"), ==, MS_RECIPE_TITLE_MATCHES);
  g_assert_cmpint(ms_recipe_match(stun, " 기절  이동"), ==, MS_RECIPE_ABOUT_MATCHES);
  g_assert_cmpint(ms_recipe_match(stun, "기절 마나"), ==, MS_RECIPE_UNLIKE);
}

static char *dup_found(const GPtrArray *recipes, const char *query) {
  GString *ids = g_string_new(NULL);
  for (guint i = 0; i < recipes->len; i++)
    if (ms_recipe_match(recipes->pdata[i], query) >= MS_RECIPE_KEYWORD_MATCHES)
      g_string_append_printf(ids, "%s ", ((const MsRecipe *)recipes->pdata[i])->id);
  return g_strchomp(g_string_free(ids, FALSE));
}

static void test_designers_words_find_recipes(void) {
  static const char *const CASES[][2] = {
      {"drain", "lifesteal"},
      {"Vamp", "lifesteal"},
      {"life leech", "lifesteal"},
      {"피흡", "lifesteal"},
      {"흡혈", "lifesteal"},
      {"DoT", "poison bleed burn"},
      {"freeze", "stun root slow"},
      {"aoe", "aura explode"},
      {"광역", "aura explode"},
      {"rage", "boss-phase"},
      {"revive", "revive resurrect"},
      {"armor", "armour-break"},
      {"aoe buff", "aura"},
      {"drain fire", ""},
      {"?", ""},
  };
  for (const char *const *language = (const char *[]){"en", "ko", NULL}; *language; language++) {
    g_autoptr(GPtrArray) recipes = ms_recipes_load(*language);
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++)
      ms_assert_dup(dup_found(recipes, CASES[i][0]), CASES[i][1]);
  }
}

static void assert_splits_into(MsDocument *document, const char *table, const char *row,
                               const char *breed) {
  g_autofree char *told = ms_test_dup_mechanic(document, table, row, "split", "");
  g_autofree char *ending = g_strdup_printf("self.hp > %s’s hp: summon 2 × %s", breed, breed);
  g_assert_nonnull(strstr(told, ending));
  ms_document_undo(document);
}

static void test_a_split_offers_a_weaker_breed(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|parent|hp\ndragon||900\norc||70\nslime||80\ndrop|slime|20\nrat||10\nking|slime|99\nogre||85",
      "passives", "name\ngooey", NULL);
  assert_splits_into(document, "breeds", "slime", "drop");
  assert_splits_into(document, "breeds", "king", "slime");
  assert_splits_into(document, "breeds", "orc", "drop");
  assert_splits_into(document, "breeds", "rat", "drop");
  assert_splits_into(document, "passives", "gooey", "rat");
}

static void test_rows_are_shared_or_numbered(void) {
  g_autoptr(MsDocument) document = new_game();
  ms_assert_dup(ms_test_dup_mechanic(document, "breeds", "slime", "poison", ""),
                "Passive “poisonous”\n• On hit, 30%: apply poison to the target for 3 s\n"
                "Status “poison”: duration 3, interval 1\n• Every 1 s: lose 5 hp");
  ms_test_add_mechanic(document, "players", "p", "poison", "chance=30.0 %");
  ms_test_add_mechanic(document, "skills", "zap", "poison", "chance=50");
  ms_test_add_mechanic(document, "breeds", "kid", "poison", "duration=6");
  ms_test_add_mechanic(document, "players", "tamed", "poison", "duration=6");
  ms_assert_texts(document, "effects", "name", "poison tick|poisons|poisons 2|poisons 3");
  ms_assert_texts(document, "effects", "status", "|poison|poison|poison 2");
  ms_assert_texts(document, "skills", "effects", "poisons 2");
  ms_assert_texts(document, "breeds", "passives", "poisonous|old|=inherited + \"poisonous 2\"");
  ms_assert_texts(document, "players", "passives", "poisonous|=breed.passives + \"poisonous 2\"|");
  ms_test_add_mechanic(document, "breeds", "kid", "block", "");
  ms_assert_values(document, "breeds", "passives", "poisonous|old|old; poisonous 2; block");
  ms_assert_problems(document, "");
}

static void test_heirs_keep_following(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp|passives\nwolf||9\ndire|wolf\nlone|wolf||old",
                       "passives", "name\nold", "players", "name|breed\npet|dire", NULL);
  ms_test_add_mechanic(document, "players", "pet", "block", "");
  ms_test_add_mechanic(document, "breeds", "dire", "bleed", "");
  g_autofree char *told = ms_test_dup_mechanic(document, "breeds", "wolf", "lifesteal", "");
  g_assert_true(g_str_has_suffix(
      told, "⚠ Left out, as a list typed in passives replaces the inherited one: “lone”."));
  ms_assert_values(document, "breeds", "passives", "lifesteal|lifesteal; rending|old");
  ms_assert_values(document, "players", "passives", "lifesteal; rending; block");
  ms_assert_problems(document, "");
}

static void assert_caution(MsDocument *document, const char *recipe, const char *settings,
                           const char *expected) {
  g_autofree char *told = ms_test_dup_mechanic(document, "breeds", "m", recipe, settings);
  g_assert_cmpstr(strstr(told, "⚠"), ==, expected);
  ms_document_undo(document);
}

static void test_cautions(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|mana|defense\nm|9|4|1", NULL);
  assert_caution(document, "split", "breed=m",
                 "⚠ It splits only into a breed with less hp than its own.");
  assert_caution(document, "heal-ally", "cost=4", NULL);
  assert_caution(document, "heal-ally", "cost=5", "⚠ It has less mana than this costs.");
  assert_caution(document, "armour-break", "",
                 "⚠ No enemy has any defense yet, so this changes nothing.");
  ms_test_type(document, "players", "hero", "defense", "2");
  assert_caution(document, "armour-break", "", NULL);
  ms_test_type(document, "rules", "damage", "formula", "=amount");
  assert_caution(document, "armour-break", "",
                 "⚠ No rule or formula of this project reads defense, so this changes nothing.");
  ms_test_type(document, "players", "hero", "evasion", "=defense*2");
  assert_caution(document, "armour-break", "", NULL);
}

static void test_refusals_change_nothing(void) {
  static const char *const CASES[][5] = {
      {"skills", "zap", "stun", "chance=101", "Chance: give a number from 0 to 100"},
      {"skills", "zap", "stun", "duration=1)+(2", "Duration: give a number, 0 or more"},
      {"skills", "zap", "bleed", "stacks=1.5", "Most stacks: give a whole number, 1 or more"},
      {"breeds", "bat", "summon", "breed=imp", "Breed: give a row of breeds that is not abstract"},
      {"skills", "zap", "potion", "", "“Potion” is not a mechanic for skills"},
      {"skills", "zap", "knockback", "", "“Knockback” works only in real time"},
      {"skills", "zap", "slow", "", "“zap” has this mechanic already"},
      {"passives", "own", "slow", "", "A custom passive is not simulated, so it takes no effects"},
      {"players", "party", "slow", "",
       "A party does not fight itself. Add the mechanic to one of its members"},
  };
  g_autoptr(MsDocument) document = new_game();
  ms_test_type(document, "game", "#1", "timing", "turns");
  ms_test_add_mechanic(document, "skills", "zap", "slow", "");
  guint64 before = ms_document_state(document);
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *expected = g_strconcat("refused: ", CASES[i][4], NULL);
    ms_assert_dup(
        ms_test_dup_mechanic(document, CASES[i][0], CASES[i][1], CASES[i][2], CASES[i][3]),
        expected);
  }
  g_assert_cmpuint(ms_document_state(document), ==, before);
}

static void test_amounts_may_be_rules(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nm|9", NULL);
  ms_test_add_mechanic(document, "breeds", "m", "potion", "healing==self.hp/3");
  ms_test_add_mechanic(document, "breeds", "m", "poison", "tick_damage==source.level+1");
  ms_test_add_mechanic(document, "breeds", "m", "bleed", "tick_damage==source.level+1");
  ms_assert_problems(document, "");
  ms_assert_texts(document, "skills", "amount", "=self.hp/3");
  ms_assert_texts(document, "effects", "amount",
                  "=-(source.level+1)||=-((source.level+1))*stacks|");
  g_autofree char *told =
      ms_test_dup_mechanic(document, "breeds", "m", "poison", "tick_damage==source.damage/2");
  g_assert_true(g_str_has_suffix(told, "lose (source.damage/2) hp"));
  guint64 before = ms_document_state(document);
  const char *const UNSOUND[] = {"healing==self.hpp", "healing==", "healing==1+", "uses==level"};
  for (guint i = 0; i < G_N_ELEMENTS(UNSOUND); i++) {
    g_autofree char *text = ms_test_dup_mechanic(document, "breeds", "m", "potion", UNSOUND[i]);
    g_assert_true(g_str_has_prefix(text, "refused"));
  }
  g_assert_cmpuint(ms_document_state(document), ==, before);
}

static void test_the_users_own_table_is_left_alone(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nm|9", NULL);
  MsEdit *edit = ms_edit_begin(document, "Add");
  ms_edit_add_table(edit, "statuses");
  g_assert_true(ms_edit_commit(edit, NULL));
  g_autofree char *text = ms_test_dup_mechanic(document, "breeds", "m", "poison", "");
  g_assert_true(g_str_has_prefix(text, "refused") && strstr(text, "statuses"));
  ms_assert_texts(document, "effects", "name", "");
}

static void test_ranks_are_readable(void) {
  static const char *const CASES[][2] = {
      {"name|rank\nbite|", "|2|1|3"},
      {"name|rank\nheal|4.5", "4.5|6|5|7"},
      {"name|rank\nbite|=expected", "=expected|200000|100000|300000"}};
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(MsDocument) document =
        ms_test_document("breeds", "name|hp\nm|9\nn|450", "skills", CASES[i][0], NULL);
    ms_test_add_mechanic(document, "breeds", "m", "potion", "");
    ms_test_add_mechanic(document, "breeds", "m", "summon", "");
    ms_test_add_mechanic(document, "breeds", "m", "resurrect", "");
    ms_test_add_mechanic(document, "breeds", "n", "potion", "");
    ms_assert_texts(document, "skills", "rank", CASES[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/recipes/sound-and-one-step", test_each_is_sound_and_one_step);
  g_test_add_func("/recipes/korean", test_all_is_in_korean);
  g_test_add_func("/recipes/shared-or-numbered", test_rows_are_shared_or_numbered);
  g_test_add_func("/recipes/heirs-keep-following", test_heirs_keep_following);
  g_test_add_func("/recipes/cautions", test_cautions);
  g_test_add_func("/recipes/refusals", test_refusals_change_nothing);
  g_test_add_func("/recipes/rules-as-amounts", test_amounts_may_be_rules);
  g_test_add_func("/recipes/users-own-table", test_the_users_own_table_is_left_alone);
  g_test_add_func("/recipes/ranks", test_ranks_are_readable);
  g_test_add_func("/recipes/designers-words", test_designers_words_find_recipes);
  g_test_add_func("/recipes/split-default", test_a_split_offers_a_weaker_breed);
  return g_test_run();
}
