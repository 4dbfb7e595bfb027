<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/monstersheet/Monstersheet/export">
    <file preprocess="xml-stripblanks">changes-window.ui</file>
  </gresource>
</gresources>
