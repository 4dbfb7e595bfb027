monstersheet-cli import data/examples/emberwood -o forest.monstersheet
