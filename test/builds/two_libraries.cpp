int run_omp(int n);
int run_emulated_cuda(int n);

int main() { return run_omp(50001) == 50001 && run_emulated_cuda(9001) == 9001 ? 0 : 1; }
