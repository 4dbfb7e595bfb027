foreach name : ['batch', 'following', 'intervals', 'questions']
  core_tests += {'balance-' + name: files(name + '.c', 'duel.c')}
endforeach
