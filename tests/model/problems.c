/* Each cause is one problem, with a message and, where there is one, a fix. */
#include "support/sheets.h"

typedef struct {
  const char *name, *problems, *message; /* part of the first problem's message */
  const char *sheets[6];
} Case;

#define BREED "breeds", "name|hp\na|5"

static const Case CASES[] = {
    {"clean", "", NULL, {BREED}},
    {"bad-root",
     "bad-value breeds:1:hp",
     "“lots” is not a whole number",
     {"breeds", "name|parent|hp|exp\na||lots|=hp*2\nb|a\nc|b|=inherited+1"}},
    {"negative", "out-of-range breeds:1:hp", "below the minimum, 0", {"breeds", "name|hp\na|-4"}},
    {"negative-result",
     "out-of-range breeds:2:hp",
     "comes from “a”",
     {"breeds", "name|parent|level|hp\na||1|=9-level\nb|a|20\nc|b"}},
    {"no-name", "missing-value breeds:1:name", "needs a name", {"breeds", "name|hp\n |"}},
    {"semicolon", "bad-value breeds:1:name", "“;”", {"breeds", "name|hp\na;b|5"}},
    {"namesake", "duplicate-name breeds:2:name", "Row 1", {"breeds", "name|hp\nOrc|5\n orc|6"}},
    {"namesake-nfd",
     "duplicate-name breeds:2:name",
     "Row 1",
     {"breeds", "name|hp\n가|5\n\xe1\x84\x80\xe1\x85\xa1|6"}},
    {"misspelt-parent",
     "unknown-reference breeds:2:parent",
     "Did you mean “slime”?",
     {"breeds", "name|parent|hp\nslime||5\nb|slim\nc|b"}},
    {"misspelt-column",
     "bad-formula breeds:1:hp",
     "Did you mean “level”?",
     {"breeds", "name|parent|hp\na||=levle*2\nb|a"}},
    {"division",
     "bad-formula breeds:1:hp",
     "zero",
     {"breeds", "name|parent|hp\na||=9/defense\nb|a\nc|b|=inherited*2"}},
    {"abstract-is-incomplete",
     "missing-value breeds:3:hp",
     "base",
     {"breeds", "name|parent|abstract|base:int|hp\nroot||true||=base*2\na|root||4\nb|root"}},
    {"abstract-but-wrong",
     "bad-formula breeds:1:hp",
     "zero",
     {"breeds", "name|parent|abstract|hp\nroot||true|=1/0\na|root\nb|root"}},
    {"abstract-spawned",
     "bad-value slots:1:breed",
     "is abstract",
     {"breeds", "name|abstract\na|true", "encounters", "name\ne", "slots",
      "encounter|breed|weight\ne|a|100"}},
    {"parent-cycle",
     "parent-cycle breeds:2:parent",
     "a → b → a",
     {"breeds", "name|parent\nc|b\na|b\nb|a"}},
    {"formula-cycle",
     "formula-cycle breeds:1:hp",
     "hp → damage → hp",
     {"breeds", "name|parent|hp|damage\na||=damage|=hp\nb|a"}},
    {"lookup-cycle",
     "formula-cycle t:1:x",
     "x of “1” in t → x of “2” in t → x of “1” in t",
     {"t", "name|x:int\n1|=lookup(\"t\", 2, \"x\")\n2|=lookup(\"t\", 1, \"x\")"}},
    {"weights",
     "weight-total encounters:1:total",
     "add up to 95, not 100",
     {BREED, "encounters", "name\ne", "slots", "encounter|breed|weight\ne|a|50\ne|a|45"}},
    {"free-weights",
     "",
     NULL,
     {BREED, "encounters", "name|total\ne|=none", "slots", "encounter|breed|weight\ne|a|3"}},
    {"stray-slot",
     "unknown-reference slots:2:encounter",
     "Did you mean “marsh”?",
     {BREED, "encounters", "name\nmarsh", "slots",
      "encounter|breed|weight\nmarsh|a|50\nmarch|a|50"}},
    {"no-slots", "cannot-fight encounters:1:name", "no slot", {"encounters", "name\ne"}},
    {"no-hp", "cannot-fight breeds:1:hp", "1 hp", {"breeds", "name|parent\nchest\nbig|chest"}},
    {"conflict",
     "conflict breeds:1:hp",
     "ours is “5”, theirs “6”",
     {"breeds", "name|hp\na|<<<<<<< 5 ======= 6 >>>>>>>"}},
    {"passive-lacks-column",
     "missing-value passives:1:radius",
     "radius",
     {"passives", "name|parent|kind|percent\na||slow_aura|30\nb|a"}},
    {"misspelt-kind",
     "bad-value passives:1:kind",
     "Did you mean “resist”?",
     {"passives", "name|kind\na|resit"}},
    {"projectile-never-flies",
     "out-of-range skills:1:duration",
     "above 0",
     {"skills", "name|kind|radius|speed\ns|projectile|1|5"}},
    {"rectangle-lacks-width",
     "missing-value skills:1:width",
     "width",
     {"skills", "name|kind|shape|length\ns|area|rectangle|4"}},
    {"spawns-itself",
     "spawn-cycle passives:1:breed",
     "never ends",
     {"breeds", "name|hp|passives\na|5|p\nb|5|q", "passives",
      "name|kind|breed\np|spawn_on_death|b\nq|spawn_on_death|a"}},
    {"later-step",
     "out-of-range steps:1:index, out-of-range steps:3:index",
     "comes later",
     {"skills", "name|kind|radius\ns|area|1", "patterns", "name\np", "steps",
      "pattern|skill|anchor|index\np|s|step|2\np|s|previous|1\np|s|previous|3"}},
    {"unknown-fact",
     "bad-value transitions:1:when",
     "Did you mean “not in_range”?",
     {"behaviours", "name\nb", "transitions", "behaviour|from|when|to\nb|idle|not inrange|move"}},
    {"unreachable",
     "unreachable-state transitions:2:from",
     "“attack”",
     {"behaviours", "name\nb", "transitions",
      "behaviour|from|to\nb|idle|move\nb|attack|idle\nb|attack|move\nb|any|back"}},
    {"rule",
     "bad-formula rules:1:formula",
     "Did you mean “defender.defense”?",
     {"rules", "name|formula\ndamage|=amount - defender.defence"}},
    {"rule-reads-a-players-column",
     "missing-stat rules:1:formula",
     "“crit”, which breeds has no column",
     {"rules", "name|formula\ndamage|=amount + attacker.crit", "breeds", "name|hp\na|5", "players",
      "name|hp|crit:int\np|5|1"}},
    {"rule-reads-a-blank",
     "missing-stat rules:1:formula",
     "empty for “b” in breeds",
     {"rules", "name|formula\ndamage|=if(attacker.race == \"elf\", 1, attacker.crit)", "breeds",
      "name|abstract|hp|crit:int|race:text\nbase|true\na||5|2\nb||5||elf", "players",
      "name|hp|crit:int|race:text\np|5|1|elf"}},
    {"negative-hits",
     "negative-hits skills:1:damage, negative-hits skills:2:scale",
     "only be negative",
     {"skills",
      "name|kind|radius|damage|scale\nheal|area|1|-20\ndrain|area|1||-1\nweak|area|1|-2|1\nwild|area|1|=roll(-5,3)\nnothing|area|1"}},
    {"no-cooldown",
     "no-cooldown skills:1:cooldown",
     "60 times a second",
     {"skills", "name|parent|cooldown|uses\nbite\nmeant||0\nchild|meant\nonce|||1\nspare", "breeds",
      "name|hp|skills\na|5|bite; meant; child; once"}},
    {"no-cooldown-despite-limits",
     "no-cooldown skills:1:cooldown, no-cooldown skills:2:cooldown, no-cooldown skills:3:cooldown, "
     "no-cooldown skills:4:cooldown",
     "60 times a second",
     {"skills",
      "name|cost|uses|when|target|kind|radius\ncheap|5\ntwice||2\nnear|||=distance<3\n"
      "blast|||||area|1\ndear|6\nheal|5|||self",
      "breeds", "name|hp|mana|skills\na|5|10|cheap; twice; near; blast; dear; heal"}},
    {"misspelt-rule", "unused-rule rules:1:name", "“damge”", {"rules", "name|formula\ndamge|=2"}},
    {"column-points-nowhere",
     "unknown-reference breeds:0:drop",
     "“loot”",
     {"breeds", "name|hp|drop:ref::loot\na|5|sword\nb|5|axe"}},
};

static MsDocument *build(const char *const *sheets) {
  return ms_test_document(sheets[0], sheets[1], sheets[2], sheets[3], sheets[4], sheets[5], NULL);
}

static void test_case(gconstpointer data) {
  const Case *test = data;
  g_autoptr(MsDocument) document = build(test->sheets);
  ms_assert_problems(document, test->problems);
  if (!test->message)
    return;
  g_autofree char *message = ms_problem_dup_message(ms_document_problems(document).items);
  g_test_message("%s", message);
  g_assert_nonnull(strstr(message, test->message));
}

static void test_too_many_ancestors(void) {
  g_autoptr(GString) sheet = g_string_new("name|parent|hp\nr0||5");
  for (int i = 1; i < 350; i++)
    g_string_append_printf(sheet, "\nr%d|r%d", i, i - 1);
  g_autoptr(MsDocument) document = ms_test_document("breeds", sheet->str, NULL);
  ms_assert_problems(document, "out-of-range breeds:102:parent");
  MsProblem cause = ms_cell_cause(ms_test_column(document, "breeds", "hp"),
                                  ms_test_row(document, "breeds", "r349"));
  g_assert_cmpuint(cause.row, ==, ms_test_row(document, "breeds", "r101"));
}

static void test_suggestions_in_a_large_table(void) {
  g_autoptr(GString) sheet = g_string_new("name|parent|hp\na|nonster1234\nb|monster2345x");
  for (int i = 0; i < 5000; i++)
    g_string_append_printf(sheet, "\nmonster%d||5", i);
  g_autoptr(MsDocument) document = ms_test_document("breeds", sheet->str, NULL);
  const MsProblem *problems = ms_document_problems(document).items;
  ms_assert_dup(ms_problem_dup_message(&problems[0]),
                "There is no “nonster1234” in breeds. Did you mean “monster1234”?");
  ms_assert_dup(ms_problem_dup_message(&problems[1]),
                "There is no “monster2345x” in breeds. Did you mean “monster2345”?");
}

static void test_cause_is_traced(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "curve", "name|life:int\n1|oops", "breeds",
      "name|parent|hp|exp\na||=lookup(\"curve\", level, \"life\")|=hp\nb|a|=inherited*2", NULL);
  MsProblem cause = ms_cell_cause(ms_test_column(document, "breeds", "exp"),
                                  ms_test_row(document, "breeds", "b"));
  ms_assert_dup(ms_problem_dup_place(&cause), "curve, row 1 (1), life");
  g_assert_cmpint(cause.code, ==, MS_PROBLEM_BAD_VALUE);
}

static void fix_first_problem(MsDocument *document, const char *label) {
  const MsProblem *problem = ms_document_problems(document).items;
  g_auto(GStrv) fixes = ms_problem_dup_fixes(problem);
  guint index = 0;
  while (fixes[index] && !g_str_equal(fixes[index], label))
    index++;
  g_assert_nonnull(fixes[index]);
  MsEdit *edit = ms_edit_begin(document, label);
  ms_edit_fix(edit, problem, index);
  g_assert_true(ms_edit_commit(edit, NULL));
}

static void test_commas_become_semicolons(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("passives", "name|kind\na|custom\nb|custom\nc|custom", "breeds",
                       "name|hp|passives\nm|1|c; a,b", NULL);
  fix_first_problem(document, "Use “a; b”");
  ms_assert_texts(document, "breeds", "passives", "c; a; b");
  ms_test_type(document, "breeds", "m", "passives", "a, d");
  ms_assert_dup(ms_problem_dup_message(ms_document_problems(document).items),
                "There is no “d” in passives. Also, the items of a list are separated by “;”.");
  fix_first_problem(document, "Use “a; d”");
  ms_test_type(document, "breeds", "m", "passives", "a");
  g_assert_cmpuint(ms_document_problems(document).n_errors, ==, 0);
}

static void test_several_names_are_not_created_as_one(void) {
  static const char *const TYPED[][3] = {
      {"passives", "a, b", "Use “a; b”"},
      {"passives", "a/b", "Use “a; b”"},
      {"passives", "a、new,", "Use “a; new”"},
      {"passives", "slow, poison", "Use “slow; poison”"},
      {"passives", "Fire, greter", "Use “Fire, greater”|Create “Fire, greter”"},
      {"passives", "sword+1", "Create “sword+1”"},
      {"parent", "goblin, troll", ""},
      {"parent", "goblin; wyrm", ""},
      {"parent", "goblin, the elder one", "Create “goblin, the elder one”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(TYPED); i++) {
    g_autoptr(MsDocument) document = ms_test_document(
        "passives", "name\na\nb\nFire, greater", "breeds", "name|hp\nm|1\ngoblin|1\ntroll|1", NULL);
    ms_test_type(document, "breeds", "m", TYPED[i][0], TYPED[i][1]);
    g_auto(GStrv) fixes = ms_problem_dup_fixes(ms_document_problems(document).items);
    ms_assert_dup(g_strjoinv("|", fixes), TYPED[i][2]);
  }
}

static void test_suggestions_are_taken(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("passives", "name|kind\nsplit|custom\nslow|custom", "breeds",
                       "name|parent|hp|passives\nslime||=2*levle+1|slow;  spilt\nb|slim", NULL);
  fix_first_problem(document, "Use “level”");
  fix_first_problem(document, "Use “split”");
  fix_first_problem(document, "Use “slime”");
  ms_assert_problems(document, "");
  ms_assert_texts(document, "breeds", "hp", "=2*level+1|");
  ms_assert_texts(document, "breeds", "passives", "slow;  split|");
}

static void test_spans_and_dice_are_respelt(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|target_win\na|10~20|1\nb|5|2d6-1\nc|5|1|55 - 85", "encounters",
      "name|pick\ne|all", "slots", "encounter|breed|count\ne|a|2-4", NULL);
  fix_first_problem(document, "Use =roll(\"10..20\")");
  fix_first_problem(document, "Use =roll(\"2d6-1\")");
  fix_first_problem(document, "Use 55..85");
  fix_first_problem(document, "Use 2..4");
  ms_assert_problems(document, "");
  ms_assert_values(document, "breeds", "hp", "15|5|5");
  ms_assert_values(document, "breeds", "damage", "1|6|1");
}

static void test_weights_are_scaled(void) {
  static const char *const SLOTS[][2] = {
      {"encounter|breed|weight\ne|a|3\ne|a|1", "75|25"},
      {"encounter|breed|weight\ne|a|1\ne|a|1\ne|a|1", "33|34|33"},
      {"encounter|breed|weight\ne|a|999\ne|a|1", "99.9|0.1"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(SLOTS); i++) {
    g_autoptr(MsDocument) document =
        ms_test_document(BREED, "encounters", "name\ne", "slots", SLOTS[i][0], NULL);
    fix_first_problem(document, "Scale Weights to 100");
    ms_assert_texts(document, "slots", "weight", SLOTS[i][1]);
    ms_assert_problems(document, "");
  }
}

static void test_findings_are_warnings(void) {
  g_autoptr(MsDocument) document = ms_test_document(BREED, NULL);
  MsFinding finding = {ms_test_column(document, "breeds", "target_win"), 0, "Too easy."};
  ms_document_set_findings(document, &finding, 1);
  ms_assert_problems(document, "off-target breeds:1:target_win");
  g_assert_cmpuint(ms_document_problems(document).n_errors, ==, 0);
  ms_assert_dup(ms_problem_dup_message(ms_document_problems(document).items), "Too easy.");
  ms_document_set_findings(document, NULL, 0);
  ms_assert_problems(document, "");
}

static void test_causes_come_before_missed_targets(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("skills", "name\nbite", "breeds", "name|hp|skills\na|5|bite", NULL);
  MsFinding finding = {ms_test_column(document, "breeds", "target_win"), 0, "Too hard."};
  ms_document_set_findings(document, &finding, 1);
  ms_assert_problems(document, "no-cooldown skills:1:cooldown, off-target breeds:1:target_win");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *path = g_strconcat("/problems/", CASES[i].name, NULL);
    g_test_add_data_func(path, &CASES[i], test_case);
  }
  g_test_add_func("/problems/too-many-ancestors", test_too_many_ancestors);
  g_test_add_func("/problems/large-table", test_suggestions_in_a_large_table);
  g_test_add_func("/problems/cause", test_cause_is_traced);
  g_test_add_func("/problems/fix/suggestions", test_suggestions_are_taken);
  g_test_add_func("/problems/fix/commas", test_commas_become_semicolons);
  g_test_add_func("/problems/fixes/several-names", test_several_names_are_not_created_as_one);
  g_test_add_func("/problems/fix/spans-and-dice", test_spans_and_dice_are_respelt);
  g_test_add_func("/problems/fix/weights", test_weights_are_scaled);
  g_test_add_func("/problems/findings", test_findings_are_warnings);
  g_test_add_func("/problems/causes-first", test_causes_come_before_missed_targets);
  return g_test_run();
}
