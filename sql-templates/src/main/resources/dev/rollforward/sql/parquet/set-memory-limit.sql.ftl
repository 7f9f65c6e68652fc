SET memory_limit = '${bytes}B'
