package parcels;

public sealed interface Shape {
    record Box(int width, int height, int depth) implements Shape {}

    record Tube(int length) implements Shape {
        public Tube {
            if (length < 0) {
                throw new IllegalArgumentException("negative length");
            }
        }
    }
}
