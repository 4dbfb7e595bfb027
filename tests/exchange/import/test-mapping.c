/* Which table and column each value goes to. */
#include "exchange/import/importing.h"
#include "exchange/plan/name-map.h"
#include "model/pictures.h"

static void test_tables(void) {
  g_autoptr(MsDocument) named =
      IMPORT(.name = "Players.csv", .text = "name,hp\nmage,50\n", .second = "name,hp\norc,5\n");
  ms_assert_texts(named, "players", "name", "mage");
  ms_assert_texts(named, "breeds", "name", "orc");
  g_autoptr(MsDocument) further =
      IMPORT(.text = "name,hp\norc,5\n", .second = "level,life\n1,50\n");
  ms_assert_texts(further, "players", "name", "hero");
  ms_assert_texts(further, "second", "name", "1");
  ms_assert_values(further, "second", "life", "50");
}

static void test_usual_names(void) {
  g_autofree char *report = NULL;
  g_autoptr(MsDocument) document =
      IMPORT(.text = "이름,LV,health,MaxHP,atk,Cooldown (ms)\na,3,1,80,7,500\n", .report = &report);
  ms_assert_holds(report, "이름 → name, LV → level, MaxHP → hp, atk → damage.");
  ms_assert_values(document, "breeds", "hp", "80");
  ms_assert_dup(ms_test_dup_types(document, "breeds"), "health:int Cooldown (ms):int");
}

static void test_a_missing_stat_is_reported(void) {
  g_autofree char *report = NULL;
  g_autoptr(MsDocument) document = IMPORT(.text = "name,health,str\na,3,1\n", .report = &report);
  ms_assert_values(document, "breeds", "hp", "3");
  ms_assert_holds(report, "The new rows have no “damage”.");
  g_assert_null(strstr(report, "no “hp”"));
}

static void test_misfits(void) {
  g_autoptr(MsDocument) document = IMPORT(.text = "name,hp,speed,Element,parent\n"
                                                  "a,5,swim,23,\nb,lots,fly,21,c\nd,7,3,21,\n");
  ms_assert_dup(ms_test_dup_types(document, "breeds"), "speed_imported:text Element_imported:int");
  ms_assert_problems(document, "unknown-reference breeds:2:parent, bad-value breeds:2:hp");
}

static void test_misfits_keep_the_names_of_new_builtins(void) {
  static const char TEXT[] = "name,hp,mana,prefer\na,1,lots,near\nb,2,few,far\n";
  g_autoptr(MsDocument) document = IMPORT(.text = TEXT);
  ms_assert_dup(ms_test_dup_types(document, "breeds"), "mana:text prefer:text");
  IMPORT(.project = document, .text = "name,hp,mana,prefer\na,1,lots,near\nb,2,none at all,far\n");
  ms_assert_texts(document, "breeds", "mana", "lots|none at all");
  ms_assert_problems(document, "");
}

static void test_only_pictures_go_to_image(void) {
  g_autoptr(MsDocument) keys = IMPORT(.text = "name,hp,image\na,5,spr_a\nb,5,spr_b\n");
  ms_assert_problems(keys, "");
  g_assert_null(ms_table_picture_column(ms_document_table(keys, MS_TABLE_BREEDS)));
  g_autoptr(MsDocument) files = IMPORT(.text = "name,hp,image\na,5,art/a.png\nb,5,wolf\n");
  ms_assert_problems(files, "missing-picture breeds:1:image");
}

static void test_words_and_lists(void) {
  g_autoptr(MsDocument) project =
      ms_test_document("passives", "name|kind\nx1|custom\nx2|custom", NULL);
  IMPORT(.project = project, .text = "name,parent,abstract,hp,element,passives\n"
                                     "a,None,Y,5,fire,x1+x2\nb,a,0,,Dark,-\n");
  ms_assert_problems(project, "");
  ms_assert_values(project, "breeds", "element", "fire|dark");
  ms_assert_values(project, "breeds", "passives", "x1; x2|");
  ms_assert_values(project, "breeds", "abstract", "true|false");
}

static void test_words_displace_a_stat_that_is_in_use(void) {
  g_autoptr(MsDocument) project = ms_test_document("breeds", "name|speed\na|2", NULL);
  IMPORT(.project = project, .text = "name,Speed\na,swim\nb,walk\n");
  ms_assert_values(project, "breeds", "speed", "2|3");
  ms_assert_values(project, "breeds", "Speed_imported", "swim|walk");
}

static void test_names_typed_a_little_otherwise(void) {
  g_autofree char *report = NULL;
  g_autoptr(MsDocument) document =
      IMPORT(.text = "name,element\na,ｄａｒｋ\nb,Holy.\nc,fire\n", .report = &report);
  ms_assert_values(document, "breeds", "element", "dark|holy|fire");
  ms_assert_holds(report, "New elements: fire.");
}

static void test_references_to_id_zero(void) {
  g_autoptr(MsDocument) early = IMPORT(.name = "slots.csv", .text = "encounter,breed\n0,0\n1,X\n");
  ms_assert_texts(early, "slots", "encounter", "0|1");
  ms_assert_texts(early, "slots", "breed", "0|X");
  g_autoptr(MsDocument) optional = IMPORT(.name = "encounters.csv", .text = "name,arena\na,0\n");
  ms_assert_texts(optional, "encounters", "arena", "0");

  g_autoptr(MsDocument) from_zero = IMPORT(.text = "id,parent,hp\n0,,5\n1,0,\n");
  ms_assert_values(from_zero, "breeds", "hp", "5|5");
  g_autoptr(MsDocument) from_one = IMPORT(.text = "id,parent,hp\n1,0,5\n2,1,\n");
  ms_assert_texts(from_one, "breeds", "parent", "|1");
  g_autoptr(MsDocument) project = ms_test_document("passives", "name|kind\n1|custom", NULL);
  IMPORT(.project = project, .text = "name,hp,passives\na,5,0\nb,5,1\n");
  ms_assert_texts(project, "breeds", "passives", "|1");
}

static void test_keys(void) {
  const char *text = "id,name,hp\n1.0,orc,5\n2.0,orc,6\n3.0,,7\n";
  g_autoptr(MsDocument) plain = IMPORT(.text = text, .options.key = (char *)"name");
  ms_assert_problems(plain, "duplicate-name breeds:2:name, missing-value breeds:3:name");
  g_autoptr(MsDocument) keyed = IMPORT(.text = text);
  ms_assert_texts(keyed, "breeds", "name", "1|2|3");
  ms_assert_texts(keyed, "breeds", "display_name", "orc|orc|");
  g_autoptr(MsDocument) numbered = IMPORT(.text = text, .options.number_keys = true);
  ms_assert_texts(numbered, "breeds", "name", "orc|orc 2|unnamed 1");
  g_autoptr(MsDocument) by_level = IMPORT(.text = "level,hp\n1,5\n2,6\n");
  ms_assert_texts(by_level, "breeds", "name", "1|2");
  ms_assert_texts(by_level, "breeds", "level", "1|2");
  REFUSE("Did you mean “name”?", .text = text, .options.key = (char *)"nmae");
}

static void test_chosen_targets(void) {
  g_autoptr(MsDocument) moved = IMPORT(.text = "name,hp,Vigor\na,1,80\n", .map = {"vigor", "hp"});
  ms_assert_values(moved, "breeds", "hp", "80");
  ms_assert_values(moved, "breeds", "hp_imported", "1");
  g_autoptr(MsDocument) dropped = IMPORT(.text = "name,hp,junk\na,1,x\n", .map = {"junk", ""});
  ms_assert_dup(ms_test_dup_types(dropped, "breeds"), "");
}

static void test_a_choice_drops_those_that_it_contradicts(void) {
  g_autoptr(MsSheetOptions) options = ms_sheet_options_new();
  ms_name_map_set(options->bindings, "hp", "=Vigor*2");
  ms_sheet_options_choose_target(options, "Life", "hp", "name");
  ms_sheet_options_choose_target(options, "Vigor", "HP", "name");
  g_assert_false(g_hash_table_contains(options->bindings, "hp"));
  g_assert_false(g_hash_table_contains(options->targets, "Life"));
  g_assert_cmpstr(g_hash_table_lookup(options->targets, "Vigor"), ==, "HP");

  ms_sheet_options_choose_target(options, "junk", "", "name");
  ms_sheet_options_choose_target(options, "code", "", "name");
  g_assert_cmpstr(g_hash_table_lookup(options->targets, "junk"), ==, "");
  ms_sheet_options_choose_target(options, "code", "name", "name");
  g_assert_cmpstr(options->key, ==, "code");
  g_assert_false(g_hash_table_contains(options->targets, "code"));

  ms_sheet_options_choose_table(options, NULL);
  g_assert_true(options->skip);
  g_assert_null(options->key);
  g_assert_cmpuint(g_hash_table_size(options->targets), ==, 0);
}

static void test_a_column_of_its_own(void) {
  g_autoptr(MsDocument) project = IMPORT(.text = "name,hp,gold\na,1,2\n");
  const MsSheetPlan sheet = {.table = ms_document_table(project, MS_TABLE_BREEDS)};
  ms_assert_dup(ms_sheet_dup_own_column_name(&sheet, "HP"), "HP_imported");
  ms_assert_dup(ms_sheet_dup_own_column_name(&sheet, "gold"), "gold");
  ms_assert_dup(ms_sheet_dup_own_column_name(&sheet, "Vigor"), "Vigor");
}

static void test_dice_and_fractions_are_bound(void) {
  g_autoptr(MsDocument) document = IMPORT(.text = "name,HP,damage\na,2D4+1,2.5\nb,7,\n");
  ms_assert_texts(document, "breeds", "hp", "=roll(HP_dice)|=roll(HP_dice)");
  ms_assert_values(document, "breeds", "hp", "6|7");
  ms_assert_values(document, "game", "fractions", "true");
  ms_assert_values(document, "breeds", "damage", "2.5|0");
  ms_assert_problems(document, "");
}

static void test_ranges_with_a_dash(void) {
  g_autoptr(MsDocument) document = IMPORT(.text = "name,hp,damage,stage\na,5,1-3,1-2\nb,5,4,2-3\n");
  ms_assert_values(document, "breeds", "damage_dice", "1..3|4");
  ms_assert_values(document, "breeds", "damage", "2|4");
  ms_assert_values(document, "breeds", "stage", "1-2|2-3");
}

static void test_column_of_formulas(void) {
  g_autoptr(MsDocument) document = IMPORT(.text = "name,level,gold,glyph\na,3,=level*2,=1+1\n");
  ms_assert_values(document, "breeds", "gold", "6");
  ms_assert_values(document, "breeds", "glyph", "=1+1");
}

static void test_bindings(void) {
  const char *text = "name,hp,LV,Speed\na,5,2,200\n";
  g_autoptr(MsDocument) document = IMPORT(.text = text, .bind = {"speed", "1000/Speed+LV"});
  ms_assert_texts(document, "breeds", "speed", "=1000/Speed_imported+level");
  ms_assert_values(document, "breeds", "speed", "7");
  REFUSE("for speed: there is no column “Pace”", .text = text, .bind = {"speed", "=Pace"});
  REFUSE("the formula for speed", .text = text, .bind = {"speed", "=1+"});
}

static void assert_mushrooms(MsDocument *document) {
  ms_assert_problems(document, "");
  ms_assert_values(document, "breeds", "hp", "80|80|9");
  ms_assert_values(document, "breeds", "passives",
                   "범위슬로우; 암흑반감|범위슬로우; 암흑반감|새끼낳기");
  ms_assert_values(document, "passives", "kind", "slow_aura|resist|spawn_on_death");
  ms_assert_values(document, "passives", "radius", "3||");
  ms_assert_values(document, "passives", "percent", "30|50|");
  ms_assert_values(document, "passives", "element", "|dark|");
  ms_assert_values(document, "passives", "breed", "||cap");
}

static void test_csv_utility(void) {
  g_autoptr(MsDocument) inline_passives =
      IMPORT(.text =
                 "_name,_parent,_hp,_color,r,g,b,a,_color,_passives,_passiveType,_datas,_passives,"
                 "_passiveType,_datas,_passives\n"
                 "cap,,80,,1,0.5,0,1,,,범위슬로우,\"3,30\",,암흑반감,50,\n"
                 "green,cap,0,,0,0,0,0,,,,,,,,\n"
                 "slime,,9,,0,0,0,1,,,새끼낳기,cap,,None,,\n");
  assert_mushrooms(inline_passives);
  ms_assert_values(inline_passives, "breeds", "color", "#ff8000|#ff8000|#000000");
  ms_assert_dup(ms_test_dup_types(inline_passives, "breeds"), "");

  g_autoptr(MsDocument) joined = IMPORT(
          .text =
              "_name,_passiveType,_datas\ncap,범위슬로우,3+30\ncap,암흑반감,\nslime,새끼낳기,cap\n",
          .second = "_name,_parent,_hp\ncap,,80\ngreen,cap,0\nslime,,9\n");
  assert_mushrooms(joined);

  g_autoptr(GBytes) exported = ms_test_export(joined, "csvutility", "breeds.csv", NULL);
  g_autoptr(MsDocument) again = IMPORT(.bytes = exported);
  assert_mushrooms(again);
}

static void test_a_csv_utility_export_comes_back_unchanged(void) {
  g_autoptr(MsDocument) project = ms_test_document(
      "passives", "name|kind|radius|percent\nsticky|slow_aura|4|25", "breeds",
      "name|parent|hp|passives\nslime||40|sticky\ndrop|slime|=inherited/5|", "encounters",
      "name|total\nmarsh|=none", "slots", "encounter|breed|weight|count\nmarsh|drop|3|1d4", NULL);
  g_autoptr(MsDocument) fresh = ms_document_new();
  for (const char *const *file = (const char *[]){"passives.csv", "breeds.csv", "encounters.csv",
                                                  "slots.csv", "transitions.csv", NULL};
       *file; file++) {
    g_autoptr(GBytes) bytes = ms_test_export(project, "csvutility", *file, NULL);
    g_autofree char *report = NULL;
    IMPORT(.project = project, .name = *file, .bytes = bytes, .report = &report);
    IMPORT(.project = fresh, .name = *file, .bytes = bytes);
    g_assert_true(g_regex_match_simple("^0 rows added, \\d+ unchanged", report, 0, 0));
  }
  ms_assert_texts(project, "breeds", "parent", "|slime");
  ms_assert_values(fresh, "passives", "name", "sticky");
  ms_assert_problems(fresh, "");
}

static void test_wrapped_loot_tables(void) {
  g_autoptr(MsDocument) project =
      IMPORT(.name = "loot.json", .second = "name,hp\ngoblin,5\nbat,2\n",
             .text = "{\"tables\": {\"goblin\": {\"drops\": [{\"item\": \"ear\", \"chance\": 50}]},"
                     "\"bat\": {\"drops\": [{\"item\": \"wing\", \"chance\": 25}]}}}");
  ms_assert_values(project, "drops", "breed", "goblin|bat");
  ms_assert_values(project, "drops", "item", "ear|wing");
  ms_test_type(project, "drops", "#2", "chance", "75");
  g_autoptr(GBytes) written = ms_test_export(project, "original", "loot.json", NULL);
  ms_assert_holds((const char *)g_bytes_get_data(written, NULL), "\"wing\", \"chance\": 75}");
}

static const char two_monsters[] = "name,hp\ngoblin,5\nbat,2\n";

static void assert_drop_chances(const char *name, const char *text, MsDecimal decimal,
                                const char *chances) {
  g_autoptr(MsDocument) project =
      IMPORT(.name = name, .text = text, .second = two_monsters, .options.decimal = decimal);
  ms_assert_values(project, "drops", "chance", chances);
}

static void test_drop_weights_become_shares(void) {
  assert_drop_chances("drops.csv", "monster,item,weight\ngoblin,ear,\"1,500\"\ngoblin,gem,500\n",
                      MS_DECIMAL_FIND, "75|25");
  assert_drop_chances("drops.csv", "monster;item;weight\ngoblin;ear;1,5\ngoblin;gem;6\n",
                      MS_DECIMAL_COMMA, "20|80");
  assert_drop_chances("drops.csv", "monster,item,weight\ngoblin,\"ear,gem\",\"100,900\"\n",
                      MS_DECIMAL_FIND, "10|90");
  assert_drop_chances(
      "drops.json",
      "{\"goblin\": [{\"item\": \"ear\", \"weight\": 3}, {\"item\": \"gem\", \"weight\": 2}],"
      " \"bat\": [{\"item\": \"wing\", \"weight\": 1}, {\"item\": \"none\", \"weight\": 19}]}",
      MS_DECIMAL_FIND, "60|40|5");
}

/* The last monster comes after 400 seconds, and has the usual 120 to be fought. */
static void test_late_waves_extend_the_time_limit(void) {
  g_autoptr(MsDocument) grouped =
      IMPORT(.name = "waves.csv", .second = two_monsters,
             .text = "stage,monster,time\ncave,goblin,500\ncave,bat,\"400,000\"\n");
  ms_assert_values(grouped, "encounters", "time_limit", "520");
  g_autoptr(MsDocument) german =
      IMPORT(.name = "waves.csv", .second = two_monsters, .options.decimal = MS_DECIMAL_COMMA,
             .text = "stage;monster;time\ncave;goblin;500\ncave;bat;400.000\n");
  ms_assert_values(german, "slots", "time", "0.5|400");
  ms_assert_values(german, "encounters", "time_limit", "520");
}

static void test_a_recipe_keeps_inherited_passives(void) {
  g_autoptr(MsDocument) project =
      ms_test_document("passives", "name|kind|amount|interval\ntough|regen|1|1", NULL);
  IMPORT(.project = project, .name = "monsters.csv", .recipe = "crit_rate",
         .text = "name,parent,hp,passives,crit_rate\n"
                 "baby,kid,2,,50\nkid,slime,5,,30\nslime,,10,tough,\nbat,,4,,10\n");
  ms_assert_values(project, "breeds", "passives",
                   "tough; critical hits|tough; critical hits|tough|critical hits");

  g_autoptr(MsDocument) broken =
      IMPORT(.name = "monsters.csv", .recipe = "crit_rate",
             .text = "name,parent,hp,passives,crit_rate\nbat,nobody,4,,10\nrat,,4,=1/,10\n");
  ms_assert_texts(broken, "breeds", "passives", "critical hits|=1/");
}

static void test_a_weighted_list_is_one_encounter(void) {
  g_autoptr(MsDocument) project =
      IMPORT(.name = "monsters.csv", .text = "name,hp\ngoblin,5\nbat,2\nrat,1\n");
  IMPORT(.project = project, .name = "spawns.csv", .text = "monster,weight\ngoblin,3\nbat,1\n");
  ms_assert_values(project, "encounters", "pick", "one");
  ms_test_type(project, "slots", "#2", "weight", "9");
  IMPORT(.project = project, .name = "spawns.csv",
         .text = "monster,weight\nrat,5\ngoblin,4\nbat,1\n");
  ms_assert_values(project, "slots", "encounter", "spawns|spawns|spawns");
  ms_assert_values(project, "slots", "breed", "rat|goblin|bat");
  ms_assert_problems(project, "");
  g_autoptr(GBytes) written = ms_test_export(project, "original", "spawns.csv", NULL);
  g_assert_cmpstr(g_bytes_get_data(written, NULL), ==, "monster,weight\nrat,5\ngoblin,4\nbat,9\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/mapping/tables", test_tables);
  g_test_add_func("/mapping/usual-names", test_usual_names);
  g_test_add_func("/mapping/misfits", test_misfits);
  g_test_add_func("/mapping/a-missing-stat-is-reported", test_a_missing_stat_is_reported);
  g_test_add_func("/mapping/words-and-lists", test_words_and_lists);
  g_test_add_func("/mapping/references-to-id-zero", test_references_to_id_zero);
  g_test_add_func("/mapping/wrapped-loot-tables", test_wrapped_loot_tables);
  g_test_add_func("/mapping/drop-weights-become-shares", test_drop_weights_become_shares);
  g_test_add_func("/mapping/late-waves-extend-the-time-limit",
                  test_late_waves_extend_the_time_limit);
  g_test_add_func("/mapping/a-recipe-keeps-inherited-passives",
                  test_a_recipe_keeps_inherited_passives);
  g_test_add_func("/mapping/a-weighted-list-is-one-encounter",
                  test_a_weighted_list_is_one_encounter);
  g_test_add_func("/mapping/keys", test_keys);
  g_test_add_func("/mapping/chosen-targets", test_chosen_targets);
  g_test_add_func("/mapping/dice-and-fractions-are-bound", test_dice_and_fractions_are_bound);
  g_test_add_func("/mapping/contradicting-choices", test_a_choice_drops_those_that_it_contradicts);
  g_test_add_func("/mapping/a-column-of-its-own", test_a_column_of_its_own);
  g_test_add_func("/mapping/bindings", test_bindings);
  g_test_add_func("/mapping/csv-utility", test_csv_utility);
  g_test_add_func("/mapping/ranges-with-a-dash", test_ranges_with_a_dash);
  g_test_add_func("/mapping/only-pictures-go-to-image", test_only_pictures_go_to_image);
  g_test_add_func("/mapping/misfits-keep-new-names", test_misfits_keep_the_names_of_new_builtins);
  g_test_add_func("/mapping/column-of-formulas", test_column_of_formulas);
  g_test_add_func("/mapping/words-displace-a-stat", test_words_displace_a_stat_that_is_in_use);
  g_test_add_func("/mapping/names-typed-otherwise", test_names_typed_a_little_otherwise);
  g_test_add_func("/mapping/csv-utility-comes-back",
                  test_a_csv_utility_export_comes_back_unchanged);
  return g_test_run();
}
