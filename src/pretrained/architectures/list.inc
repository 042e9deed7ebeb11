// The families that PosLab runs. FAMILY(NAME) stands for the function NAME_family in this folder.
FAMILY(bert)
FAMILY(distilbert)
FAMILY(gpt2)
FAMILY(llama)
FAMILY(qwen2)
FAMILY(qwen3)
