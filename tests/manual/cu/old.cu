texture<float, 2> image;
surface<void, 2> canvas;

__global__ void midpoint() { surf2Dwrite(tex2D(image, 1.0f, 0.5f), canvas, 0, 0); }

int main() { midpoint<<<1, 1>>>(); }
