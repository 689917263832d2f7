package parcels;

import lombok.Builder;
import lombok.NonNull;
import lombok.Value;

@Value
@Builder
public class Parcel {
    @NonNull Shape shape;
    int grams;
}
