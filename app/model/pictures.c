#include "model/pictures.h"

#include "model/cell-checks-private.h"
#include "model/edit.h"
#include "model/players.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

typedef struct {
  const char *name;
  guint32 rgb;        /* in a row without a colour */
  const char *kin;    /* words for others that it stands in for, with spaces between */
  const char *korean; /* its own name, and then its kin */
} Creature;

/* Each has its drawing in ui/widgets/creatures. */
static const Creature CREATURES[] = {
    {NC_("creature", "archer"), 0x4c9a55, "ranger hunter bowman sniper elf",
     "궁수 레인저 사냥꾼 궁병 아처 저격수 엘프"},
    {NC_("creature", "bat"), 0x7b62a8, "vampire", "박쥐 뱀파이어 흡혈귀"},
    {NC_("creature", "bear"), 0x8f6240, "yeti ape gorilla panda", "곰 예티 설인 고릴라 판다 불곰"},
    {NC_("creature", "beetle"), 0x4a6fc0, "bug ant scarab roach insect mantis",
     "딱정벌레 벌레 개미 풍뎅이 바퀴벌레 곤충 사마귀"},
    {NC_("creature", "bird"), 0x4f8fd6, "crow raven eagle hawk owl harpy griffin phoenix chicken",
     "새 까마귀 독수리 매 부엉이 하피 그리핀 불사조 닭"},
    {NC_("creature", "boar"), 0x96684a, "pig hog mammoth", "멧돼지 돼지"},
    {NC_("creature", "cat"), 0xe5a04e, "lion tiger panther", "고양이 사자 호랑이 표범 해태"},
    {NC_("creature", "cleric"), 0xe0a93a, "priest priestess healer monk acolyte angel",
     "사제 성직자 힐러 수도승 신관 천사"},
    {NC_("creature", "crab"), 0xe2663f, "scorpion lobster", "게 전갈 가재"},
    {NC_("creature", "demon"), 0xcf4040, "devil imp fiend succubus gargoyle",
     "악마 데몬 임프 마왕 마족 서큐버스 가고일"},
    {NC_("creature", "dragon"), 0xd2503c, "drake wyvern wyrm hydra whelp",
     "드래곤 용 드레이크 와이번 히드라 해츨링"},
    {NC_("creature", "eye"), 0xa05cc0, "eyeball beholder watcher", "눈알 비홀더 감시자"},
    {NC_("creature", "fish"), 0x3fa3b8, "shark piranha kraken", "물고기 상어 피라냐 크라켄"},
    {NC_("creature", "flower"), 0xd8487a, "plant vine mandrake", "꽃 식물 덩굴 만드라고라"},
    {NC_("creature", "frog"), 0x69b548, "toad", "개구리 두꺼비"},
    {NC_("creature", "ghost"), 0x9db8e8, "wraith spectre specter phantom spirit banshee shade",
     "유령 망령 귀신 악령 원혼 고스트 레이스 밴시 저승사자"},
    {NC_("creature", "goat"), 0xcfc4b0, "ram sheep deer bull minotaur",
     "염소 양 사슴 황소 미노타우로스"},
    {NC_("creature", "goblin"), 0x7fb548, "kobold gremlin hobgoblin gnome",
     "고블린 코볼트 그렘린 홉고블린 도깨비"},
    {NC_("creature", "golem"), 0x9a9184, "statue colossus titan behemoth", "골렘 석상 거상 타이탄"},
    {NC_("creature", "knight"), 0x3f7fd9, "warrior soldier guard paladin fighter swordsman",
     "기사 전사 병사 경비병 성기사 검사 용사"},
    {NC_("creature", "mage"), 0x7a5cd0,
     "wizard witch necromancer sorcerer sorceress warlock shaman druid cultist",
     "마법사 마녀 네크로맨서 강령술사 소서러 흑마법사 주술사 드루이드 광신도"},
    {NC_("creature", "mimic"), 0xa8703c, "chest", "미믹 상자 보물상자"},
    {NC_("creature", "mushroom"), 0xd9503f, "fungus shroom spore", "버섯 곰팡이 포자 독버섯"},
    {NC_("creature", "orc"), 0x5e9455, "ogre troll giant cyclops brute",
     "오크 오우거 오거 트롤 거인 사이클롭스"},
    {NC_("creature", "rat"), 0x9b8b80, "mouse mole rabbit", "쥐 생쥐 들쥐 두더지 토끼"},
    {NC_("creature", "robot"), 0x8fa0b3, "drone turret mech automaton", "로봇 드론 포탑 기계"},
    {NC_("creature", "rogue"), 0xb0484f, "thief bandit assassin ninja pirate",
     "도적 도둑 산적 암살자 닌자 해적"},
    {NC_("creature", "skeleton"), 0xb0483f, "lich skull", "해골 리치 스켈레톤 해골병사"},
    {NC_("creature", "slime"), 0x5cc46a, "ooze blob jelly", "슬라임 점액 젤리"},
    {NC_("creature", "snake"), 0x58a868, "serpent viper cobra naga worm lizard",
     "뱀 독사 구렁이 코브라 나가 지렁이 도마뱀 이무기"},
    {NC_("creature", "spider"), 0x6b5a7e, "spiderling tarantula", "거미 독거미 타란툴라"},
    {NC_("creature", "tree"), 0x4f9e4a, "treant ent dryad", "나무 트렌트 엔트 드라이어드"},
    {NC_("creature", "turtle"), 0x4f9460, "tortoise snail", "거북 거북이 달팽이"},
    {NC_("creature", "wasp"), 0xf0bd32, "bee hornet mosquito moth", "말벌 벌 꿀벌 모기 나방"},
    {NC_("creature", "wisp"), 0xf58a2e, "elemental fairy",
     "도깨비불 정령 요정 위습 도깨비불 여우불"},
    {NC_("creature", "wolf"), 0x8d97a8, "dog hound fox werewolf warg hyena kitsune",
     "늑대 개 들개 사냥개 여우 늑대인간 하이에나 구미호"},
    {NC_("creature", "zombie"), 0x8fb58a, "ghoul mummy undead", "좀비 구울 미라 언데드 강시"},
};

typedef enum { FILE_USABLE, FILE_MISSING, FILE_TOO_LARGE, FILE_UNREADABLE } FileState;

typedef struct {
  char *path;
  gint64 modified;
  FileState state;
} PictureFile;

const char *ms_creature_name(guint index) {
  return index < G_N_ELEMENTS(CREATURES) ? CREATURES[index].name : NULL;
}

const char *ms_creature_title(const char *name) {
  return g_dpgettext2(NULL, "creature", name);
}

static const Creature *find_creature(const char *name) {
  for (guint i = 0; i < G_N_ELEMENTS(CREATURES); i++)
    if (g_ascii_strcasecmp(CREATURES[i].name, name) == 0)
      return &CREATURES[i];
  return NULL;
}

bool ms_column_names_pictures(const MsColumn *column) {
  return column == ms_table_picture_column(column->table);
}

MsColumn *ms_table_picture_column(const MsTable *table) {
  MsColumn *column = table->kind == MS_TABLE_BREEDS || table->kind == MS_TABLE_PLAYERS
                         ? ms_table_builtin_column(table, "image")
                         : NULL;
  return column && !ms_column_is_hidden(column) ? column : NULL;
}

bool ms_is_picture_file_name(const char *name) {
  static const char *const ENDINGS[] = {".png", ".jpg", ".jpeg", ".svg"};
  const char *dot = strrchr(name, '.');
  for (guint i = 0; dot && i < G_N_ELEMENTS(ENDINGS); i++)
    if (g_ascii_strcasecmp(dot, ENDINGS[i]) == 0)
      return true;
  return false;
}

bool ms_text_names_picture(const char *text) {
  return ms_is_picture_file_name(text) || find_creature(text);
}

static void free_file(PictureFile *file) {
  g_free(file->path);
  g_free(file);
}

/* Returns whether the file is not as it was. */
static bool look_at(PictureFile *file) {
  GStatBuf status;
  bool found = file->path && g_stat(file->path, &status) == 0 && S_ISREG(status.st_mode);
  gint64 modified =
      found ? status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000 : 0;
  if (modified == file->modified && found == (file->state != FILE_MISSING))
    return false;
  file->modified = modified;
  file->state = !found                                                     ? FILE_MISSING
                : status.st_size > (goffset)MS_MAX_PICTURE_MEGABYTES << 20 ? FILE_TOO_LARGE
                                                                           : FILE_USABLE;
  return true;
}

static char *dup_path(const char *folder, const char *text) {
  g_autofree char *name = g_strdelimit(g_strdup(text), "\\", '/');
  return folder || g_path_is_absolute(name) ? g_canonicalize_filename(name, folder) : NULL;
}

static const PictureFile *find_file(MsDocument *document, const char *text) {
  if (!document->picture_files)
    document->picture_files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)free_file);
  PictureFile *file = g_hash_table_lookup(document->picture_files, text);
  if (file)
    return file;
  file = g_new(PictureFile, 1);
  *file = (PictureFile){dup_path(document->folder, text), .state = FILE_MISSING};
  look_at(file);
  g_hash_table_insert(document->picture_files, g_strdup(text), file);
  return file;
}

static MsRowPicture tint(const Creature *creature, const MsTable *table, MsRow row) {
  const MsColumn *colors = row == MS_NO_ROW ? NULL : ms_table_builtin_column(table, "color");
  MsValue color = colors ? ms_cell_final_value(colors, row) : MS_EMPTY;
  return (MsRowPicture){creature->name, color.kind == MS_VALUE_COLOR ? color.rgb : creature->rgb};
}

bool ms_picture_named(const MsTable *table, MsRow row, const char *text, MsRowPicture *picture) {
  if (!ms_is_picture_file_name(text)) {
    const Creature *creature = find_creature(text);
    if (creature)
      *picture = tint(creature, table, row);
    return creature != NULL;
  }
  const PictureFile *file = find_file(table->document, text);
  *picture = (MsRowPicture){.path = file->path, .modified = file->modified};
  return file->state == FILE_USABLE;
}

static void add_words(GHashTable *creatures, const char *text, const Creature *creature) {
  g_auto(GStrv) words = g_str_tokenize_and_fold(text, NULL, NULL);
  for (char **word = words; *word; word++)
    g_hash_table_insert(creatures, g_strdup(*word), (gpointer)creature);
}

/* Each Creature by its words, in English and Korean, and by its name in the window's language. */
typedef struct {
  GHashTable *by_name, *by_kin;
} Vocabulary;

static gpointer make_vocabulary(gpointer unused) {
  static Vocabulary words;
  words = (Vocabulary){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  for (const Creature *each = CREATURES; each < CREATURES + G_N_ELEMENTS(CREATURES); each++) {
    add_words(words.by_name, each->name, each);
    add_words(words.by_name, ms_creature_title(each->name), each);
    add_words(words.by_kin, each->kin, each);
    g_auto(GStrv) korean = g_strsplit(each->korean, " ", 2);
    add_words(words.by_name, korean[0], each);
    add_words(words.by_kin, korean[1], each);
  }
  return &words;
}

enum { SHORTEST_PART = 3 }; /* of an English compound */

/* "tidewolf" and "불여우" go by their longest known ending. A short one may be an accident, as in
 * "servant" and "무지개". */
static const char *find_known_ending(const Vocabulary *vocabulary, const char *word) {
  bool is_english = g_str_is_ascii(word);
  for (const char *end = word; g_utf8_strlen(end, -1) > (g_str_is_ascii(end) ? SHORTEST_PART : 1);
       end = g_utf8_next_char(end))
    if ((!is_english || end == word || end - word >= SHORTEST_PART) &&
        (g_hash_table_contains(vocabulary->by_name, end) ||
         g_hash_table_contains(vocabulary->by_kin, end)))
      return end;
  return word;
}

/* A creature's own name at either end, as in "firebat" and "wolfling", but not "battle". */
static const Creature *find_in_compound(const char *word) {
  for (const Creature *each = CREATURES; each < CREATURES + G_N_ELEMENTS(CREATURES); each++) {
    gsize length = strlen(each->name);
    if (strlen(word) >= length + SHORTEST_PART &&
        (g_str_has_suffix(word, each->name) ||
         (length > SHORTEST_PART && g_str_has_prefix(word, each->name))))
      return each;
  }
  return NULL;
}

/* The last word counts most, but a creature's own name more than its kin: a "wolf spider" is a
 * spider, and a "skeleton warrior" a skeleton. */
static const Creature *find_mentioned(const char *name) {
  static GOnce once = G_ONCE_INIT;
  const Vocabulary *vocabulary = g_once(&once, make_vocabulary, NULL);
  g_auto(GStrv) words = g_str_tokenize_and_fold(name ? name : "", NULL, NULL);
  const Creature *named = NULL, *kin = NULL, *part = NULL;
  for (guint i = g_strv_length(words); i-- > 0 && !named;) {
    const char *word = find_known_ending(vocabulary, words[i]);
    named = g_hash_table_lookup(vocabulary->by_name, word);
    kin = kin ? kin : g_hash_table_lookup(vocabulary->by_kin, word);
    part = part ? part : find_in_compound(word);
  }
  return named ? named : kin ? kin : part;
}

/* A row looks like its parent, so the eldest that mentions a creature decides. An abstract row is
 * never drawn, and counts only where no other does: an "undead" may have a "necromancer". */
static const Creature *find_in_family(const MsTable *table, MsRow row) {
  const Creature *drawn = NULL, *abstract = NULL;
  for (MsRow at = row; at != MS_NO_ROW; at = ms_row_parent(table, at)) {
    const Creature *mentioned = find_mentioned(ms_row_name(table, at));
    if (mentioned && !ms_row_is_abstract(table, at))
      drawn = mentioned;
    else if (!abstract)
      abstract = mentioned;
  }
  return drawn ? drawn : abstract;
}

/* The row itself, or its eldest ancestor that is drawn. */
static MsRow find_head_of_family(const MsTable *table, MsRow row) {
  MsRow head = row;
  for (MsRow at = row; at != MS_NO_ROW; at = ms_row_parent(table, at))
    head = ms_row_is_abstract(table, at) ? head : at;
  return head;
}

bool ms_row_picture(const MsTable *table, MsRow row, MsRowPicture *picture) {
  static const guint32 PLAIN_COLORS[] = {0x5cc46a, 0x3f7fd9, 0xe5a04e, 0xa05cc0,
                                         0xcf4040, 0x3fa3b8, 0xd8487a};
  const MsColumn *column = row == MS_NO_ROW ? NULL : ms_table_picture_column(table);
  MsValue image = column ? ms_cell_final_value(column, row) : MS_EMPTY;
  if (image.kind == MS_VALUE_TEXT && ms_picture_named(table, row, image.text, picture))
    return true;
  bool is_player = table->kind == MS_TABLE_PLAYERS;
  const Creature *mentioned = find_in_family(table, row);
  if (!mentioned && is_player && row != MS_NO_ROW)
    mentioned = find_in_family(ms_document_table(table->document, MS_TABLE_BREEDS),
                               ms_player_breed(table, row));
  /* Neighbouring families that have no colour get different ones, to be told apart. */
  guint place = (row == MS_NO_ROW ? 0 : find_head_of_family(table, row)) + is_player;
  Creature plain = {is_player ? "knight" : "slime",
                    PLAIN_COLORS[place % G_N_ELEMENTS(PLAIN_COLORS)]};
  *picture = tint(mentioned ? mentioned : &plain, table, row);
  return row != MS_NO_ROW && !ms_row_is_abstract(table, row);
}

char *ms_document_dup_picture_text(MsDocument *document, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFile) base = document->folder ? g_file_new_for_path(document->folder) : NULL;
  g_autoptr(GString) way_up = g_string_new(NULL);
  while (base && g_file_has_parent(base, NULL)) {
    g_autofree char *way_down = g_file_get_relative_path(base, file);
    if (way_down)
      return g_strconcat(way_up->str, way_down, NULL);
    g_autoptr(GFile) parent = g_file_get_parent(base);
    g_set_object(&base, parent);
    g_string_append(way_up, "../");
  }
  return g_strdup(path);
}

static void announce_files(MsDocument *document) {
  document->picture_files_revision++;
  ms_checks_forget_findings(document->resolved.checks);
  g_clear_pointer(&document->resolved.problems, g_array_unref);
  ms_document_emit_findings_changed(document);
}

void ms_document_set_folder(MsDocument *document, const char *folder) {
  if (g_strcmp0(folder, document->folder) == 0)
    return;
  g_free(document->folder);
  document->folder = g_strdup(folder);
  if (document->picture_files) {
    g_hash_table_remove_all(document->picture_files);
    announce_files(document);
  }
}

static bool is_file(const char *path) {
  return path && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void follow_files(MsEdit *edit, MsColumn *column, const char *old_folder) {
  MsDocument *document = column->table->document;
  for (guint i = 0; i < ms_table_n_rows(column->table); i++) {
    MsRow row = ms_table_row(column->table, i);
    const char *text = ms_cell_text(column, row);
    if (!text || !ms_is_picture_file_name(text))
      continue;
    g_autofree char *was = dup_path(old_folder, text), *is = dup_path(document->folder, text);
    if (!is_file(was) || (old_folder && is_file(is)))
      continue;
    g_autofree char *way = ms_document_dup_picture_text(document, was);
    if (g_utf8_validate(way, -1, NULL))
      ms_edit_set(edit, column, row, way);
  }
}

void ms_document_move_to_folder(MsDocument *document, const char *folder) {
  if (g_strcmp0(folder, document->folder) == 0)
    return;
  g_autofree char *old_folder = g_strdup(document->folder);
  ms_document_set_folder(document, folder);
  MsEdit *edit = ms_edit_begin(document, _("Update Picture Paths"));
  for (guint t = 0; t < ms_document_n_tables(document); t++) {
    MsColumn *column = ms_table_picture_column(ms_document_table(document, t));
    if (column)
      follow_files(edit, column, old_folder);
  }
  ms_edit_commit(edit, NULL);
}

static GList *list_files(MsDocument *document) {
  return document->picture_files ? g_hash_table_get_values(document->picture_files) : NULL;
}

void ms_document_recheck_pictures(MsDocument *document) {
  g_autoptr(GList) files = list_files(document);
  bool changed = false;
  for (const GList *link = files; link; link = link->next)
    changed |= look_at(link->data);
  if (changed)
    announce_files(document);
}

void ms_document_refuse_picture(MsDocument *document, const char *path) {
  g_autoptr(GList) files = list_files(document);
  for (const GList *link = files; link; link = link->next) {
    PictureFile *file = link->data;
    if (file->state == FILE_USABLE && g_str_equal(file->path, path))
      file->state = FILE_UNREADABLE;
  }
  announce_files(document);
}

static MsProblemCode check_creature(const MsCellCheck *check, const char *text) {
  if (find_creature(text))
    return MS_PROBLEM_NONE;
  if (check->explanation) {
    g_autoptr(MsNearest) nearest = ms_nearest_new(text);
    for (guint i = 0; i < G_N_ELEMENTS(CREATURES); i++)
      ms_nearest_offer(nearest, CREATURES[i].name);
    check->explanation->suggestion = g_strdup(ms_nearest_result(nearest));
    check->explanation->corrected = g_strdup(ms_nearest_result(nearest));
  }
  return ms_check_fail(check, MS_PROBLEM_MISSING_PICTURE,
                       _("“%s” is neither a built-in creature nor a PNG, JPEG or SVG file."), text);
}

MsProblemCode ms_check_picture(MsCellCheck *check) {
  if (!ms_cell_text(check->column, check->row))
    return MS_PROBLEM_NONE;
  const char *text = ms_resolved_value(check->column, check->row).text;
  if (!ms_is_picture_file_name(text))
    return check_creature(check, text);
  const PictureFile *file = find_file(check->document, text);
  const MsProblemCode code = MS_PROBLEM_MISSING_PICTURE;
  if (!file->path)
    return ms_check_fail(check, code,
                         _("“%s” is looked for beside the project, once that is saved."), text);
  g_autofree char *shown = check->explanation ? g_filename_display_name(file->path) : NULL;
  if (file->state == FILE_MISSING)
    return ms_check_fail(check, code, _("There is no picture at %s."), shown);
  if (file->state != FILE_USABLE)
    return ms_check_fail(check, code,
                         _("%s cannot be shown. A picture is a PNG, JPEG or SVG of at most %d MB "
                           "and %d pixels a side."),
                         shown, MS_MAX_PICTURE_MEGABYTES, MS_MAX_PICTURE_SIDE);
  return MS_PROBLEM_NONE;
}
