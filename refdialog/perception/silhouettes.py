def find(rgb): return []
