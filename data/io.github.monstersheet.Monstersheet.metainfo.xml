<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.github.monstersheet.Monstersheet</id>
  <name>Monstersheet</name>
  <summary>Design and balance a game’s monsters</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Monstersheet keeps a game’s monsters in sheets whose rows inherit from each other. Every edit
      is checked at once, and plays out in a simulated fight beside the sheet.
    </p>
    <ul>
      <li>Change a parent, and its whole family follows</li>
      <li>See the win rate and the length of a fight as you type</li>
      <li>Import CSV, Excel and JSON files as they are</li>
      <li>Export CSV, JSON and Excel, or data for Unity, Unreal and Godot</li>
      <li>Keep projects in git, and merge them cell by cell</li>
    </ul>
  </description>
  <launchable type="desktop-id">io.github.monstersheet.Monstersheet.desktop</launchable>
  <screenshots>
    <screenshot type="default">
      <caption>A sheet of breeds, with the selected one fighting the player</caption>
      <image>https://raw.githubusercontent.com/monstersheet/monstersheet/main/docs/screenshot.png</image>
    </screenshot>
  </screenshots>
  <provides>
    <binary>monstersheet</binary>
    <binary>monstersheet-cli</binary>
    <mediatype>application/x-monstersheet</mediatype>
  </provides>
  <requires>
    <display_length compare="ge">640</display_length>
  </requires>
  <recommends>
    <control>keyboard</control>
    <control>pointing</control>
  </recommends>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0-dev" type="development" date="2027-01-04"/>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
