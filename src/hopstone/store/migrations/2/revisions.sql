DELETE FROM meta WHERE key = 'swept';
