package parcels;

import lombok.SneakyThrows;
import org.springframework.cache.annotation.Cacheable;

public class Postage {
    @Cacheable("postage")
    @SneakyThrows
    public int cents(Parcel parcel) {
        return parcel.getGrams() / 10 + surcharge(parcel.getShape());
    }

    private int surcharge(Shape shape) {
        return switch (shape) {
            case Shape.Box(int width, int height, int depth) when width * height * depth > 1000 -> 500;
            case Shape.Box box -> 0;
            case Shape.Tube(int length) -> 100 / (length / 50);
        };
    }

    public String label(Parcel parcel) {
        return """
            Parcel
            %d g""".formatted(parcel.getGrams());
    }
}
