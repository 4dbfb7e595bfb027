#include "exchange/import/csv-utility-passives.h"

#include "exchange/import/numeral.h"
#include "exchange/import/planning.h"
#include "formula/name.h"

#include <glib/gi18n.h>

typedef enum {
  NO_FIELD,
  NAME = NO_FIELD,
  KIND,
  RADIUS,
  PERCENT,
  ELEMENT,
  BREED,
  COUNT,
  AMOUNT,
  INTERVAL,
  THRESHOLD,
  DATAS, /* the parameters of a kind that only the game knows */
  N_FIELDS,
  LABEL = N_FIELDS, /* a parameter that is only the passive's name */
} Field;

enum { MAX_PARAMETERS = 2 };

typedef struct {
  const char *word, *kind;
  Field parameters[MAX_PARAMETERS];
  const char *element, *percent; /* unless a parameter gives them */
} Kind;

static const Kind kinds[] = {
    {"범위슬로우", "slow_aura", {RADIUS, PERCENT}},
    {"새끼낳기", "spawn_on_death", {BREED, COUNT}},
    {"암흑반감", "resist", {PERCENT}, "dark", "50"},
    {"SpawnSeveral", "spawn_on_death", {BREED, COUNT}},
    {"Custom", "custom", {LABEL}},
    {"resist", "resist", {ELEMENT, PERCENT}},
    {"regen", "regen", {AMOUNT, INTERVAL}},
    {"thorns", "thorns", {PERCENT}},
    {"enrage", "enrage", {PERCENT, THRESHOLD}},
};

typedef struct {
  char *word;
  GStrv parameters;
  char *full_name; /* "범위슬로우 16 30" */
} Passive;

typedef struct {
  MsUtilityUse use;
  const Passive *passive;
} Use;

struct MsUtilityPassives {
  GPtrArray *all;       /* Passive */
  GHashTable *by_name;  /* by its full name */
  GHashTable *variants; /* how many passives have each word */
  GArray *uses;         /* Use */
};

static void free_passive(gpointer data) {
  Passive *passive = data;
  g_free(passive->word);
  g_strfreev(passive->parameters);
  g_free(passive->full_name);
  g_free(passive);
}

MsUtilityPassives *ms_utility_passives_new(void) {
  MsUtilityPassives *self = g_new(MsUtilityPassives, 1);
  *self = (MsUtilityPassives){
      g_ptr_array_new_with_free_func(free_passive), g_hash_table_new(ms_name_hash, ms_name_equal),
      g_hash_table_new(ms_name_hash, ms_name_equal), g_array_new(false, false, sizeof(Use))};
  return self;
}

void ms_utility_passives_free(MsUtilityPassives *passives) {
  g_hash_table_unref(passives->by_name);
  g_hash_table_unref(passives->variants);
  g_ptr_array_unref(passives->all);
  g_array_unref(passives->uses);
  g_free(passives);
}

void ms_utility_passives_add(MsUtilityPassives *passives, MsUtilityUse use, const char *kind,
                             const char *parameters) {
  if (!*kind || ms_word_is_nothing(kind))
    return;
  Passive *passive = g_new(Passive, 1);
  passive->word = g_strdelimit(g_strdup(kind), ";", ' ');
  passive->parameters = g_strsplit_set(parameters, ",+;", -1);
  for (guint i = 0; passive->parameters[i]; i++)
    g_strstrip(passive->parameters[i]);
  g_autofree char *joined = g_strjoinv(" ", passive->parameters);
  passive->full_name = g_strchomp(g_strconcat(passive->word, " ", joined, NULL));

  Use used = {use, g_hash_table_lookup(passives->by_name, passive->full_name)};
  if (used.passive) {
    free_passive(passive);
  } else {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(passives->variants, passive->word));
    g_hash_table_insert(passives->variants, passive->word, GUINT_TO_POINTER(count + 1));
    g_hash_table_insert(passives->by_name, passive->full_name, passive);
    g_ptr_array_add(passives->all, passive);
    used.passive = passive;
  }
  g_array_append_val(passives->uses, used);
}

static const char *name_of(const MsUtilityPassives *self, const Passive *passive) {
  if (ms_name_equal(passive->word, "Custom") && passive->parameters[0] && !passive->parameters[1])
    return passive->parameters[0];
  bool is_alone = GPOINTER_TO_UINT(g_hash_table_lookup(self->variants, passive->word)) == 1;
  return is_alone ? passive->word : passive->full_name;
}

/* NULL for a kind that is the game's own, or that has parameters we would lose. */
static const Kind *find_kind(const Passive *passive) {
  guint count = g_strv_length(passive->parameters);
  for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++)
    if (ms_name_equal(kind->word, passive->word) && count <= MAX_PARAMETERS &&
        (count == 0 || kind->parameters[count - 1] != NO_FIELD))
      return kind;
  return NULL;
}

static void append_passive(const MsUtilityPassives *self, const Passive *passive, MsRawSheet *raw) {
  const Kind *kind = find_kind(passive);
  g_autofree char *datas = g_strjoinv(",", passive->parameters);
  const char *cells[N_FIELDS + 1] = {name_of(self, passive), kind ? kind->kind : "custom"};
  if (kind) {
    cells[ELEMENT] = kind->element;
    cells[PERCENT] = kind->percent;
    for (guint i = 0; passive->parameters[i]; i++)
      cells[kind->parameters[i]] = passive->parameters[i];
  } else {
    cells[DATAS] = datas;
    if (*datas)
      ms_raw_sheet_set(raw, 0, DATAS, "datas", sizeof "datas" - 1, NULL);
    ms_notes_add(raw->notes, MS_NOTE_WARNING,
                 _("“%s” is a custom passive, which fights do not simulate."), cells[NAME]);
  }
  cells[LABEL] = NULL;
  for (guint i = 0; i < N_FIELDS; i++)
    cells[i] = cells[i] ? cells[i] : "";
  ms_raw_sheet_append(raw, cells);
}

static char *dup_longer_list(const char *list, const char *item) {
  return list && *list ? g_strconcat(list, "; ", item, NULL) : g_strdup(item);
}

static void list_uses(const MsUtilityPassives *self, MsImportPlan *plan) {
  g_autoptr(GHashTable) lists = g_hash_table_new_full(ms_name_hash, ms_name_equal, NULL, g_free);
  g_autoptr(GPtrArray) joined = g_ptr_array_new();
  const char *label = NULL;
  for (guint i = 0; i < self->uses->len; i++) {
    const Use *used = &g_array_index(self->uses, Use, i);
    MsUtilityUse use = used->use;
    const char *cell = ms_sheet_cell(use.sheet, use.column, use.row);
    const char *name = name_of(self, used->passive);
    if (!use.sheet->is_joined) {
      g_autofree char *list = dup_longer_list(cell, name);
      ms_sheet_replace(use.sheet, use.column, use.row, list);
      continue;
    }
    label = use.sheet->raw->label;
    if (g_hash_table_insert(lists, (gpointer)cell,
                            dup_longer_list(g_hash_table_lookup(lists, cell), name)))
      g_ptr_array_add(joined, (gpointer)cell);
  }
  if (!label)
    return;
  MsRawSheet *raw = ms_raw_sheet_new(MS_RAW_TYPED, "breeds", label);
  ms_raw_sheet_append(raw, (const char *[]){"name", "passives", NULL});
  for (guint i = 0; i < joined->len; i++)
    ms_raw_sheet_append(raw, (const char *[]){joined->pdata[i],
                                              g_hash_table_lookup(lists, joined->pdata[i]), NULL});
  ms_plan_add_made_up(plan, raw);
}

void ms_utility_passives_finish(MsUtilityPassives *passives, MsImportPlan *plan) {
  if (passives->uses->len == 0)
    return;
  const MsSheetPlan *first = g_array_index(passives->uses, Use, 0).use.sheet;
  MsRawSheet *raw = ms_raw_sheet_new(MS_RAW_TYPED, "passives", first->raw->label);
  ms_raw_sheet_append(raw, (const char *[]){"name", "kind", "radius", "percent", "element", "breed",
                                            "count", "amount", "interval", "threshold", NULL});
  for (guint i = 0; i < passives->all->len; i++)
    append_passive(passives, passives->all->pdata[i], raw);
  ms_plan_add_made_up(plan, raw);
  list_uses(passives, plan);
}
